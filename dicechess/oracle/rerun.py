"""The command, or the Python call, that runs `diff` again."""

import os
import shlex
import subprocess
from collections.abc import Mapping

import dicechess as dc
from dicechess.oracle.engines.base import DEFAULT_TIMEOUT, Engine, Program
from dicechess.oracle.engines.uci import PERFT_COMMAND
from dicechess.text.rulesets import rules_text

USUAL = {
    "protocol": "lines",
    "rules": dc.DICE,
    "ignore": frozenset(),
    "timeout": DEFAULT_TIMEOUT,
    "perft_command": PERFT_COMMAND,
    "positions": None,
    "corners": True,
    "uci_option": (),
    "require": frozenset(),
    "any_position": False,
}


def replay_command(engine: Engine, options: Mapping[str, object]) -> str:
    given = {name: _plain(value) for name, value in options.items() if value != USUAL.get(name)}
    if not isinstance(engine, Program):
        if isinstance(rules := options.get("rules"), dc.Rules) and rules.house:
            given["rules"] = rules
        return f"diff(engine, {', '.join(f'{name}={value!r}' for name, value in given.items())})"
    words = ["dicechess", "diff", "--engine", _joined(engine.words)]
    for name, value in given.items():
        for each in value if isinstance(value, tuple) else [value]:
            flag = f"--{'no-' if each is False else ''}{name.replace('_', '-')}"
            words += [flag] if isinstance(each, bool) else [flag, str(each)]
    return _joined(words)


def _joined(words: list[str]) -> str:
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def _plain(value: object) -> object:
    if isinstance(value, dc.Rules):
        return rules_text(value)
    if isinstance(value, frozenset):
        return ",".join(sorted(value))
    return value if isinstance(value, int | float | tuple) else str(value)
