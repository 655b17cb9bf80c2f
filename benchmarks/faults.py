"""How soon `diff` finds each faulty test engine, with the named corner cases switched off.

python benchmarks/faults.py [SEEDS]
"""

import statistics
import sys
import time
from pathlib import Path

import dicechess as dc
from dicechess import oracle

ENGINES = Path(__file__).resolve().parent.parent / "tests" / "engines"
sys.path.insert(0, str(ENGINES))
from faulty import FAULTS  # noqa: E402


def hunt(fault, seed):
    command = [sys.executable, str(ENGINES / "faulty.py"), fault]
    started = time.perf_counter()
    report = oracle.diff(command, seed=seed, corners=False, seconds=60)
    seconds = time.perf_counter() - started
    if not report.findings:
        return seconds, report.cases, float("inf"), "NOT FOUND"
    finding = report.findings[0]
    return seconds, report.cases, len(dc.pieces(dc.parse(finding.dfen))), finding.rule


def main(seeds):
    print("| fault | rule named | median s | worst s | median cases | most pieces |")
    print("|---|---|--:|--:|--:|--:|")
    for fault in FAULTS:
        seconds, cases, pieces, rules = zip(*(hunt(fault, s) for s in range(seeds)), strict=True)
        cells = [fault, ", ".join(sorted(set(rules))), f"{statistics.median(seconds):.1f}"]
        cells += [f"{max(seconds):.1f}", f"{statistics.median(cases):g}", str(max(pieces))]
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 5)
