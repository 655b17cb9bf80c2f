"""The line protocol: its requests, and the replies that the rules give."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import IO, NamedTuple

import dicechess as dc
from dicechess.facade.arguments import within_limit
from dicechess.facade.queries import pseudo_moves
from dicechess.text.notation import move_words, parse_color, parse_move_of
from dicechess.text.tidy import MAX_BYTES, tidy


class Request(NamedTuple):
    """`argument` is what stands between the verb and the DFEN."""

    verb: str
    board: dc.Board
    argument: str = ""

    def __str__(self) -> str:
        return " ".join(filter(None, (self.verb, self.argument, dc.dfen(self.board))))


def turn_of(board: dc.Board, argument: str) -> dc.Turn:
    return dc.Turn(parse_move_of(board.side, word) for word in move_words(argument))


def tree_of(board: dc.Board, argument: str) -> dc.GameTree:
    """The tree that `perft` counts: a number is a depth, and anything else is rolls."""
    if re.fullmatch(r"-?[0-9]+", argument):
        return dc.unfold(board, depth=int(argument))
    return dc.unfold(board, rolls=argument)


def _perft(board: dc.Board, argument: str) -> int:
    root = tree_of(board, argument)
    return dc.perft(board, rolls=root.rolls) if root.rolls else dc.perft(board, depth=root.depth)


def _square_and_color(argument: str) -> tuple[dc.Position, dc.Color]:
    if len(words := argument.split()) != 2:
        raise dc.ParseError("request", "attackers takes a square, w or b, and a DFEN")
    return dc.parse_square(words[0]), parse_color(words[1])


def _spaced(items: Iterable[object]) -> str:
    return " ".join(map(str, items))


VERBS: dict[str, Callable[[dc.Board, str], object]] = {
    "pseudo": lambda board, _: _spaced(pseudo_moves(board)),
    "moves": lambda board, _: _spaced(dc.legal_moves(board)),
    "turns": lambda board, _: _spaced(dc.legal_turns(board)),
    "play": lambda board, turn: dc.dfen(dc.play(board, turn_of(board, turn))),
    "attackers": lambda board, text: _spaced(dc.all_attackers(board, *_square_and_color(text))),
    "odds": lambda board, _: 216 * dc.king_capture_odds(board),
    "perft": _perft,
}
ARGUMENTS = {"play": "a turn", "attackers": "a square, w or b", "perft": "a depth or rolls"}


def answer(request: Request) -> str:
    """What follows `ok` in the right reply."""
    return str(VERBS[request.verb](request.board, request.argument))


def plain(request: Request) -> Request:
    """`request` with its argument in the one form that the protocol documents."""
    verb, board, argument = request
    if verb == "play":
        argument = str(turn_of(board, argument))
    elif verb == "perft":
        root = tree_of(board, argument)
        argument = ",".join(map(str, root.rolls or [root.depth]))
        within_limit(root.depth)
    elif verb == "attackers":
        square, color = _square_and_color(argument)
        argument = f"{square} {color[0]}"
    return Request(verb, board, argument)


def read_request(line: str, rules: dc.Rules) -> Request | None:
    """The request on `line`, or None if its verb is unknown."""
    verb, *words = tidy(line, "request").split() or [""]
    verb = verb.lower()
    if not verb:
        raise dc.ParseError("request", "the line is empty")
    if verb not in VERBS:
        return None
    starts = (i for i, word in enumerate(words) if "/" in word or word[:8].lower() == "startpos")
    start = next(starts, 0) if verb in ARGUMENTS else 0
    if verb in ARGUMENTS and start == 0:
        raise dc.ParseError("request", f"{verb} takes {ARGUMENTS[verb]}, and then a DFEN")
    return Request(verb, dc.parse(" ".join(words[start:]), rules=rules), " ".join(words[:start]))


def reply(line: str, rules: dc.Rules = dc.DICE) -> str:
    """The reply to one line, however bad.

    >>> reply("attackers f3 w startpos"), reply("hello")
    ('ok e2 g1 g2', 'unsupported')
    """
    try:
        request = read_request(line, rules)
        return f"ok {answer(request)}".rstrip() if request else "unsupported"
    except dc.IllegalMove as error:
        return f"error {error.rule}: {error}"
    except dc.DiceChessError as error:
        return f"error {'limit' if isinstance(error, dc.LimitError) else 'parse'}: {error}"


def request_lines(stream: IO[bytes]) -> Iterator[str]:
    """Each line. One that is too long comes cut, still too long, before its rest is skipped."""
    while line := stream.readline(MAX_BYTES + len(b"\r\n")):
        text = line.removesuffix(b"\n").removesuffix(b"\r")
        yield text.decode(errors="replace")
        while line and not line.endswith(b"\n"):
            line = stream.readline(65536)
