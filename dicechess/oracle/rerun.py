"""The command, or the Python call, that runs `diff` again."""

import os
import shlex
import subprocess
from collections.abc import Mapping, Sequence

import dicechess as dc
from dicechess.notation.rule_sets import rules_text
from dicechess.oracle.diagnosis.examiner import Examiner
from dicechess.oracle.engines.base import Program
from dicechess.oracle.options import Options
from dicechess.oracle.verbs.request import Request

Flags = Mapping[str, object]


def replay_command(
    options: Options, examiner: Examiner, rules: dc.Rules, asked: Sequence[Request], whole: Flags
) -> str:
    """The command that asks some requests again.

    It asks just these; or, with none, it repeats the run by the flags in `whole`.
    """
    requests = tuple(map(str, asked)) or options.requests
    engine = examiner.engine
    scope = examiner.own_scope
    is_by_value = rules.house and not isinstance(engine, Program)
    chosen = {
        "protocol": options.protocol,
        "rules": None if rules == dc.DICE else rules if is_by_value else rules_text(rules),
        "house": options.choice().house_file if rules.house else None,
        **scope._asdict(),
        "ignore": ",".join(sorted(scope.ignore)) or (),
        "require": ",".join(sorted(examiner.required)) or (),
        "timeout": options.timeout,
        "perft_command": options.perft_command,
        "uci_option": getattr(engine, "settings", ()),
        "request": requests if requests[1:] else next(iter(requests), None),
        **({} if asked else whole),
    }
    given = {name: each for name, each in chosen.items() if each != getattr(Options, name, None)}
    if not isinstance(engine, Program):
        return f"diff(engine, {', '.join(f'{name}={value!r}' for name, value in given.items())})"
    words = ["dicechess", "diff", "--engine", _joined(engine.words)]
    for name, value in given.items():
        for each in value if isinstance(value, tuple) else [value]:
            flag = f"--{'no-' if each is False else ''}{name.replace('_', '-')}"
            words += [flag] if isinstance(each, bool) else [flag, str(each)]
    return _joined(words)


def _joined(words: list[str]) -> str:
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
