"""The line protocol: its requests, and the replies that the rules give."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import IO

import dicechess as dc
from dicechess.boards import position_of
from dicechess.errors import FaultyRule
from dicechess.model.rule_names import HOUSE_RULE
from dicechess.oracle.verbs import VERBS
from dicechess.oracle.verbs.counts import Count
from dicechess.oracle.verbs.request import Request
from dicechess.support.text import MAX_BYTES, clean_text, printable, quoted


def read_request(line: str, parse: Callable[[str], dc.Board]) -> Request | None:
    """The request on `line`, or None if its verb is unknown."""
    verb, *words = clean_text(line, "request").split() or [""]
    if not verb:
        raise dc.ParseError("request", "the line is empty")
    if not (kind := VERBS.get(verb.lower())):
        return None
    starts = (i for i, word in enumerate(words) if "/" in word or word[:8].lower() == "startpos")
    start = next(starts, 0) if kind.takes else 0
    if kind.takes and start == 0:
        raise dc.ParseError("request", f"{kind.verb} takes {kind.takes}, and then a DFEN")
    return kind.read(parse(" ".join(words[start:])), " ".join(words[:start]))


def parse_request(line: str, rules: dc.Rules) -> Request:
    """Read a request that has an answer."""
    try:
        if not (request := read_request(line, partial(position_of, rules=rules))):
            raise dc.ParseError("request", f"{quoted(line)} starts with none of {', '.join(VERBS)}")
        if not isinstance(request, Count):  # which always has one, and may take long
            request.answer()
    except dc.IllegalMove as error:
        raise dc.ParseError("request", f"{error.rule}: {error}") from None
    return request


def reply(line: str, rules: dc.Rules = dc.DICE) -> str:
    """The reply to one line, however bad.

    >>> reply("attackers f3 w startpos"), reply("hello")
    ('ok e2 g1 g2', 'unsupported')
    """
    try:
        request = read_request(line, partial(position_of, rules=rules))
        return f"ok {request.answer()}".rstrip() if request else "unsupported"
    except dc.IllegalMove as error:
        return f"error {error.rule}: {error}"
    except FaultyRule as error:
        return f"error {HOUSE_RULE}: {printable(str(error))}"
    except dc.DiceChessError as error:
        return f"error {'limit' if isinstance(error, dc.LimitError) else 'parse'}: {error}"


def request_lines(stream: IO[bytes]) -> Iterator[str]:
    """Each line. One that is too long comes cut, still too long, before its rest is skipped."""
    while line := stream.readline(MAX_BYTES + len(b"\r\n")):
        text = line.removesuffix(b"\n").removesuffix(b"\r")
        yield text.decode(errors="replace")
        while line and not line.endswith(b"\n"):
            line = stream.readline(65536)
