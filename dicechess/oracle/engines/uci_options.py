"""The options of a UCI engine: those that a user sets, and those that it declares."""

import re
from collections.abc import Iterable, Mapping

import dicechess as dc
from dicechess.support.text import bounded_list, quoted

DECLARATION = re.compile(r"option name (.+?) type (\w+)(.*)")
Settings = Iterable[str] | Mapping[str, object]


def uci_settings(options: Settings) -> tuple[str, ...]:
    """The user's options, each as NAME=VALUE."""
    if isinstance(options, Mapping):
        words = (str(each).lower() if isinstance(each, bool) else each for each in options.values())
        options = map("{}={}".format, options, words)
    given = [options] if isinstance(options, str) else bounded_list(options, "uci option")
    settings = tuple(map(str, given))
    if wrong := [each for each in settings if each.find("=") < 1 or not each.isprintable()]:
        raise dc.ParseError("uci option", f"{wrong[0]!a:.40} is not NAME=VALUE on one line")
    return settings


def objection(lines: Iterable[str], name: str, value: str) -> str | None:
    """Why the engine that wrote these `option` lines may ignore a setting. Case does not count."""
    declared = (DECLARATION.fullmatch(" ".join(line.lower().split())) for line in lines)
    types = {each[1]: each.groups()[1:] for each in declared if each}
    if not (found := types.get(" ".join(name.lower().split()))):
        return f"the engine declares no option {quoted(name)}, so it may ignore that"
    choices = {"check": ["true", "false"], "combo": found[1].split(" var ")[1:]}.get(found[0])
    if choices and value.lower() not in choices:
        return f"the engine declares no value {quoted(value)} for the option {quoted(name)}"
    return None
