"""How well `diff` finds, tells apart and names the faults of the test engine.

python benchmarks/faults.py first [SEEDS]      the first finding of each fault, with no corner cases
python benchmarks/faults.py alone [FAULT...]   all findings of each fault
python benchmarks/faults.py mixed [ENGINES]    the same for engines with two to five faults
python benchmarks/faults.py further            the first finding of the faults that came later
python benchmarks/faults.py elusive            faults behind others, in tables, and in buffers
"""

import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import Random

import dicechess as dc
from dicechess import oracle

ENGINES = Path(__file__).resolve().parent.parent / "tests" / "engines"
sys.path.insert(0, str(ENGINES))
from elusive import LAME, LameEngine, MagicEngine, with_a_buffer  # noqa: E402
from faulty import FAULTS, Engine  # noqa: E402
from further import FURTHER_FAULTS, FurtherEngine  # noqa: E402
from mixtures import MIXTURES, by_fault  # noqa: E402
from unseen import UNSEEN_FAULTS, UnseenEngine  # noqa: E402


def hunt(fault, seed):
    command = [sys.executable, str(ENGINES / "faulty.py"), fault]
    started = time.perf_counter()
    report = oracle.diff(command, seed=seed, corners=False, cases=1000, any_position="127" in fault)
    return time.perf_counter() - started, report.cases, report.findings[:1]


def first(seeds="3"):
    runs = [(fault, *hunt(fault, seed)) for fault in FAULTS for seed in range(int(seeds))]
    found = [(fault, each) for fault, _, _, findings in runs for each in findings]
    wrong = {
        (fault, each.rule, each.certain) for fault, each in found if each.rule != FAULTS[fault]
    }
    seconds = [run[1] for run in runs]
    print(f"found {len(found)} of {len(runs)}; named otherwise: {wrong or 'none'}")
    print(f"seconds: median {statistics.median(seconds):.2f}, worst {max(seconds):.1f}")
    print(f"cases: median {statistics.median(run[2] for run in runs)}")
    print(f"most pieces: {max(len(dc.pieces(dc.parse(each.dfen))) for _, each in found)}")


def further():
    for fault, rule in (FURTHER_FAULTS | UNSEEN_FAULTS).items():
        engine = FurtherEngine if fault in FURTHER_FAULTS else UnseenEngine
        found = oracle.diff(engine(fault)).findings
        names = [f"{each.rule}{'?' * (not each.certain)}: {each.request}" for each in found]
        print(f"{fault} ({rule}): {names or 'missed'}", flush=True)


def elusive():
    report = oracle.diff(LameEngine(*LAME), keep_going=True)
    gaps = {fault: LameEngine(fault) for fault in LAME}
    shown = [
        fault
        for fault, alone in gaps.items()
        if any({*each.missing} - {*alone(each.request).split()} for each in report.findings)
    ]
    print(f"lame pieces: {len(shown)} of {len(LAME)} reported, in {len(report.findings)} findings")
    cheap = "turns,play,odds,perft,next,successors"
    found = [oracle.diff(MagicEngine(seed), ignore=cheap).findings for seed in range(12)]
    print(f"a wrong table of slides: found in {sum(map(bool, found))} of 12")
    for size in (16_384, 65_536):
        (finding,) = oracle.diff(with_a_buffer(Engine(), size), ignore="perft,odds").findings
        print(f"a buffer of {size}: {finding.sentence}")


def trial(faults):
    """Findings by fault."""
    engine, started = Engine(*faults), time.perf_counter()
    report = oracle.diff(engine, keep_going=True)
    seconds, found = time.perf_counter() - started, by_fault(report, faults)
    names = {
        fault: [each.rule + "?" * (not each.certain) for each in found[fault]] for fault in found
    }
    return f"{seconds:.0f} s; {len(report.findings)} findings: {names}"


def trials(mixtures):
    with ProcessPoolExecutor() as pool:
        for line in pool.map(trial, mixtures):
            print(line, flush=True)


def alone(*faults):
    trials([[fault] for fault in faults or FAULTS])


def mixed(count=None):
    chance = Random(0)
    drawn = [chance.sample(list(FAULTS), chance.randint(2, 5)) for _ in range(int(count or 0))]
    trials(drawn or MIXTURES)


if __name__ == "__main__":
    {"first": first, "alone": alone, "mixed": mixed, "further": further, "elusive": elusive}[
        sys.argv[1]
    ](*sys.argv[2:])
