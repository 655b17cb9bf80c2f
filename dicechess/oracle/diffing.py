"""`diff`: ask an engine about case after case, and turn each disagreement into a finding."""

import os
from dataclasses import replace
from pathlib import Path
from signal import strsignal

from toolz import unique

import dicechess as dc
from dicechess.oracle.baseline import Baseline, write_baseline
from dicechess.oracle.diagnosis.examiner import Examiner
from dicechess.oracle.gate import Gate
from dicechess.oracle.options import Options
from dicechess.oracle.report import Coverage, Failure, Report
from dicechess.oracle.runs import Search
from dicechess.search.choice import with_house_rule_cache
from dicechess.support.values import called_with, changed
from dicechess.system.failures import EngineFailed
from dicechess.system.writing import check_free


@called_with(Options)
@with_house_rule_cache
def diff(options: Options) -> Report:
    """Test an engine: a command, a dict of functions by verb, or a function from line to line.

    >>> report = diff({"moves": lambda dfen: dc.dice_moves(dc.parse(dfen))})
    >>> report.passed, report.findings[0].rule
    (False, 'max-dice')
    """
    record = options.record
    baseline = options.baseline
    is_renewed = record and baseline and os.path.realpath(record) == os.path.realpath(baseline)
    force = bool(options.force or is_renewed)
    if record:
        check_free(Path(record), force=force)
    run = Gate(options, baseline) if baseline else Search(options)
    report = _however_it_ends(run)
    if not record:
        return report
    if not report.passed:
        return replace(report, notes=(*report.notes, f"nothing was written to {record}"))
    write_baseline(
        record, Baseline(run.rules, report.seed, run.examiner.ignore, run.entries), force=force
    )
    wrong = sum(1 for entry in run.entries if entry.wrong)
    return replace(report, recorded=(("answers", len(run.entries)), ("wrong", wrong)))


def _of_its_end(examiner: Examiner) -> tuple[Failure, ...]:
    """End the engine's input, and see how it stops.

    To die of a signal when the input ends is a failure. Any other code but 0 gets a note.
    """
    code, stderr = examiner.engine.finish()
    if code < 0:
        cause = f"died of signal {-code} ({strsignal(-code)}) when its input ended"
        return (Failure(cause, None, stderr),)
    if code:
        tail = "".join(f"\n  {line}" for line in stderr.splitlines()[-3:])
        examiner.note(f"the engine ended with exit code {code} when its input did{tail}")
    return ()


def _however_it_ends(run: Search | Gate) -> Report:
    """What was found stands, even if the engine breaks, a file has a bad line or Ctrl-C comes."""
    examiner = run.examiner
    fatal = tuple[Failure, ...]()
    is_interrupted = False
    try:
        run.run()
        fatal = _of_its_end(examiner)
    except EngineFailed as error:
        fatal = (examiner.breakdown(error).failure,)
    except dc.DiceChessError as error:
        if not (run.report().findings or run.report().failures):
            raise
        examiner.note(f"stopped at {error}")
        is_interrupted = True
    except KeyboardInterrupt:
        is_interrupted = True
    finally:
        examiner.engine.close()
    report = run.report()
    failures = tuple(unique(report.failures + fatal))
    return changed(
        report,
        failure=next(iter(failures), None),
        failures=failures,
        notes=examiner.notes,
        coverage=Coverage(examiner.coverage),
        interrupted=is_interrupted,
    )
