"""Does a reply mean the same as the right answer?"""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import dicechess as dc
from dicechess.oracle.engines import UNSUPPORTED, Engine
from dicechess.oracle.process import EngineFailed
from dicechess.oracle.protocol import VERBS, Request, answer
from dicechess.text.dfen import FIELDS, fields_of
from dicechess.text.notation import words
from dicechess.text.tidy import quoted

IGNORABLE = {name: (name,) for name in (*FIELDS, *VERBS)} | {
    "clocks": ("clock", "move-number"),
    "halfmove": ("clock",),
    "fullmove": ("move-number",),
    "castling": ("rights",),
    "en-passant": ("targets",),
}
_MOVE = "[a-h][1-8][a-h][1-8][a-z]?"
TOKENS = {
    "pseudo": re.compile(_MOVE),
    "moves": re.compile(_MOVE),
    "turns": re.compile(f"pass|{_MOVE}(,{_MOVE}){{0,9}}"),
    "attackers": re.compile("[a-h][1-8]"),
}
DFEN = re.compile(r"([1-8PNBRQKpnbrqk]{1,8}/){7}[1-8PNBRQKpnbrqk]{1,8}( [!-~]{1,40}){0,6}")


@dataclass(frozen=True)
class Disagreement:
    """`line` leads from the request's board to where a wrong count first shows."""

    request: Request
    expected: str
    actual: str
    missing: tuple[str, ...] = ()
    extra: tuple[str, ...] = ()
    field: str | None = None
    line: tuple[str, ...] = ()

    @property
    def is_refusal(self) -> bool:
        return self.actual.startswith("error")


def ignored(names: Iterable[str] | str) -> frozenset[str]:
    """The fields and verbs that `names` stand for."""
    given = words(names if isinstance(names, str) else " ".join(names), "ignore")
    if unknown := [name for name in given if name.lower() not in IGNORABLE]:
        raise dc.ParseError("ignore", f"{quoted(unknown[0])} is not one of {', '.join(IGNORABLE)}")
    return frozenset(each for name in given for each in IGNORABLE[name.lower()])


def compare(
    request: Request, expected: str, reply: str, ignore: frozenset[str]
) -> Disagreement | None:
    """How `reply` differs from the right answer. A reply that cannot be read is a failure."""
    status, actual = [*reply.split(maxsplit=1), "", ""][:2]
    if status == "error":
        return Disagreement(request, expected, reply[:300])
    if status != "ok":
        raise _garbage(reply, "a reply")
    if actual == expected:
        return None
    if request.verb in TOKENS:
        return compare_lists(request, expected, _tokens(request.verb, expected, actual))
    if request.verb == "play":
        return _compare_positions(request, expected, " ".join(actual.split()), ignore)
    if not re.fullmatch("-?[0-9]{1,100}", actual):
        raise _garbage(actual, "a whole number")
    return None if int(actual) == int(expected) else Disagreement(request, expected, actual)


def _tokens(verb: str, expected: str, actual: str) -> list[str]:
    tokens = actual.lower().split()
    if tokens in ([], ["pass"], ["0000"]) and verb != "attackers":
        says_pass = bool(tokens) or expected == "pass"
        return ["pass"] if verb == "turns" and says_pass else []
    for token in set(tokens).difference(expected.split()):
        if not TOKENS[verb].fullmatch(token):
            raise _garbage(actual if len(actual) < 40 else token, f"an answer to {verb}")
    return tokens


def compare_lists(request: Request, expected: str, tokens: list[str]) -> Disagreement | None:
    right, given = Counter(expected.split()), Counter(tokens)
    if right == given:
        return None
    missing, extra = (tuple(sorted(each)) for each in (right - given, given - right))
    return Disagreement(request, expected, " ".join(sorted(tokens)), missing, extra)


def _compare_positions(
    request: Request, expected: str, actual: str, ignore: frozenset[str]
) -> Disagreement | None:
    # Not through `parse`: it would drop the stale rights and targets that we are looking for.
    if not DFEN.fullmatch(actual):
        raise _garbage(actual, "a DFEN")
    right, given = fields_of(expected), fields_of(actual)
    is_finished = not {"K", "k"} <= set(right["placement"])
    for field in FIELDS[:1] if is_finished else FIELDS:
        if field not in ignore and _plain(field, right[field]) != _plain(
            field, given.get(field, "")
        ):
            return Disagreement(request, expected, actual, field=field)
    return None


def _plain(field: str, text: str) -> object:
    if field == "targets":
        return sorted(re.findall("..?", text.lower().replace(",", "")))
    return sorted(text) if field == "rights" else text.lower() if field == "side" else text


def _garbage(text: str, wanted: str) -> EngineFailed:
    return EngineFailed(f"answered with garbage: {quoted(text, 100)} is not {wanted}")


class Examiner:
    """Puts requests to an engine, and remembers the last in case the engine fails."""

    def __init__(self, engine: Engine, ignore: frozenset[str]) -> None:
        self.engine, self.ignore = engine, ignore
        self.last: Request | None = None

    def reply(self, request: Request) -> str | None:
        """None if the engine does not support the request, or it is to be ignored."""
        if request.verb in self.ignore:
            return None
        self.last = request
        reply = self.engine.reply(request)
        return None if reply.startswith(UNSUPPORTED) else reply

    def check(self, request: Request) -> Disagreement | None:
        """Raises IllegalMove, and asks nothing, if the request itself is not legal."""
        expected = answer(request)
        reply = self.reply(request)
        return None if reply is None else compare(request, expected, reply, self.ignore)
