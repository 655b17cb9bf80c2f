"""Readers for rolls and turns, as people type them."""

import re
from collections.abc import Iterable, Mapping

from dicechess.errors import IllegalMove, ParseError
from dicechess.house.kinds import adding_rule
from dicechess.model.board import Board
from dicechess.model.dice import Roll
from dicechess.model.layout import king_square
from dicechess.model.move import Move, Turn
from dicechess.model.rule_names import Rule
from dicechess.model.rule_set import Rules
from dicechess.notation.moves import MARKS, parse_move
from dicechess.notation.pieces import parse_dice
from dicechess.rules.castling import castles_from
from dicechess.support.text import bounded_list, clean_text, quoted, words
from dicechess.support.values import trusted

FIGURINES = str.maketrans("♙♘♗♖♕♔♟♞♝♜♛♚\u00d7:\u2026", "PNBRQKPNBRQKxx.")
PASS_WORDS = ("pass", "0000", "--", "z0")
CASTLING = re.compile(rf"[o0]-?[o0](-?[o0])?{MARKS}", re.I)


def fitting(dice: Roll, rules: Rules) -> Roll:
    """`dice`, if the rule set has that many."""
    if len(dice) > rules.dice:
        raise ParseError("dice", f"{dice} is too many: this rule set has {rules.dice or 'no'} dice")
    return dice


def parse_rolls(text: str) -> tuple[Roll, ...]:
    """Rolls with commas between them: `PNB,pqq`, `123,155` or `[1,2,3],[1,5,5]`."""
    tidied = clean_text(text, "rolls")
    if re.fullmatch(r"[1-6](\s*,\s*[1-6])+", tidied):
        why = "could be one roll or several: write 123 for one roll, or P,N,B for three"
        raise ParseError("rolls", f"{quoted(text)} {why}")
    return tuple(parse_dice(roll) for roll in re.split(r",(?![^\[]*\])", tidied))


def _plain_moves(text: str) -> str:
    """Without move numbers and `e.p.`, with letters for figurines, and `=Q` for `(Q)` or `/Q`."""
    numbers_and_ep = r"(?<![^\s,])\d+\.(\s*\.\.+)?\.*|(?<=[36])\s*e\.?p\.?(?![a-z])"
    text = re.sub(numbers_and_ep, " ", text.translate(FIGURINES))
    text = re.sub(r" (?=[+#!?])", "", text)
    return re.sub(r"(?<=[18])(?:\(([NBRQ])\)|/([NBRQ]))", r"=\1\2", text, flags=re.I)


def move_words(text: str) -> list[str]:
    """The text of each move of a turn. A pass has none."""
    found = words(_plain_moves(clean_text(text, "turn")), "turn")
    if not found:
        raise ParseError("turn", "it is empty: give its moves, or 'pass'")
    return [] if len(found) == 1 and found[0].lower() in PASS_WORDS else found


def parse_turn(text: str) -> Turn:
    """Moves that name both their squares, or `pass`.

    >>> len(parse_turn("e2e4 d1h5")), len(parse_turn("pass"))
    (2, 0)
    """
    return Turn(map(parse_move, move_words(text)))


def parse_move_on(board: Board, text: str) -> Move:
    """Like `parse_move`, but `O-O` and `O-O-O` are understood too."""
    if not (match := CASTLING.fullmatch(clean_text(text, "move"))):
        return parse_move(text)
    king = king_square(board, board.side)
    castles = castles_from(board, king) if king else {}
    ways = [move for move in castles if (move.target < move.origin) == bool(match[1])]
    ways = [move for move in ways if not adding_rule(board, move)]
    if not ways:
        raise IllegalMove(Rule.CASTLING, f"{board.side.title()} has no right to castle that way.")
    return max(ways, key=lambda move: castles[move].rook.origin in board.rights)


def parse_turn_on(board: Board, text: str) -> Turn:
    return trusted(Turn, *(parse_move_on(board, word) for word in move_words(text)))


def parse_names(
    names: Iterable[str] | str, known: Mapping[str, tuple[str, ...]], field: str
) -> frozenset[str]:
    """Some of the `known` names, and all that they stand for."""
    given = words(names if isinstance(names, str) else " ".join(bounded_list(names, field)), field)
    if unknown := [name for name in given if name.lower() not in known]:
        raise ParseError(field, f"{quoted(unknown[0])} is not one of {', '.join(known)}")
    return frozenset(each for name in map(str.lower, given) for each in (name, *known[name]))
