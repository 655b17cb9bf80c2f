"""Readers for squares, colours, dice and moves, as people type them."""

import re
from collections.abc import Iterable, Mapping

from dicechess.board import Board
from dicechess.castling import castles_from
from dicechess.dice import Roll
from dicechess.errors import IllegalMove, ParseError
from dicechess.layout import king_square
from dicechess.move import Move, Turn
from dicechess.piece import BLACK, KINDS, LETTERS, WHITE, Color, Kind
from dicechess.rules import Rule, Rules
from dicechess.text.tidy import quoted, tidy
from dicechess.vectors import SQUARES, Position

SQUARE_NAMED = {str(square): square for square in SQUARES}
KIND_NAMED = {
    name: kind
    for face, kind in enumerate(KINDS, 1)
    for name in (str(face), LETTERS[kind].lower(), kind.value)
}
COLOR_NAMED = {"w": WHITE, "white": WHITE, "b": BLACK, "black": BLACK}
FIGURINES = str.maketrans("♙♘♗♖♕♔♟♞♝♜♛♚\u00d7:\u2026", "PNBRQKPNBRQKxx.", "\ufe0e\ufe0f")
PASS_WORDS = ("pass", "0000")
LONG_MOVE = re.compile(
    r"([a-h][1-8])[-x]?([a-h][1-8])(?:=?([nbrq]))?[+#]{0,2}[!?]{0,2}", re.I | re.ASCII
)
CASTLING = re.compile(r"[o0]-?[o0](-?[o0])?[+#]{0,2}[!?]{0,2}", re.I)


def words(text: object, field: str) -> list[str]:
    """The items of a list, whether spaces, commas or brackets set them apart."""
    return re.findall(r"[^\s,;\[\]()]+", tidy(text, field))


def parse_square(text: str) -> Position:
    """
    >>> tuple(parse_square("E2"))
    (4, 1)
    """
    if square := SQUARE_NAMED.get(tidy(text, "square").lower()):
        return square
    raise ParseError("square", f"{quoted(text)} is not a square from a1 to h8")


def parse_color(text: str, field: str = "colour") -> Color:
    if color := COLOR_NAMED.get(tidy(text, field).lower()):
        return color
    raise ParseError(field, f"{quoted(text)} is not w or b")


def parse_kind(text: str, field: str = "kind") -> Kind:
    if kind := KIND_NAMED.get(tidy(text, field).lower()):
        return kind
    raise ParseError(field, f"{quoted(text)} is not one of PNBRQK, 1 to 6, or a piece's name")


def parse_dice(text: str) -> Roll:
    """One to three dice, as letters, faces or names.

    >>> parse_dice("[3, 1, 2]") == parse_dice("pawn knight bishop") == parse_dice("bnp")
    True
    """
    names = [name for word in words(text, "dice") for name in _dice_in(word)]
    dice = Roll(parse_kind(name, "dice") for name in names)
    if not 1 <= len(dice) <= 3:
        raise ParseError("dice", f"{quoted(text)} has {len(dice)} dice, not one to three")
    return dice


def _dice_in(word: str) -> list[str]:
    is_run = word.isdigit() or all(char.lower() in KIND_NAMED for char in word)
    return list(word) if is_run else [word]


def fitting(dice: Roll, rules: Rules) -> Roll:
    """`dice`, if the rule set has that many."""
    if len(dice) > rules.dice:
        raise ParseError("dice", f"{dice} is too many: this rule set has {rules.dice or 'no'} dice")
    return dice


def parse_rolls(text: str) -> tuple[Roll, ...]:
    """Rolls with commas between them: `PNB,pqq`, `123,155` or `[1,2,3],[1,5,5]`."""
    tidied = tidy(text, "rolls")
    if re.fullmatch(r"[1-6](\s*,\s*[1-6])+", tidied):
        why = "could be one roll or several: write 123 for one roll, or P,N,B for three"
        raise ParseError("rolls", f"{quoted(text)} {why}")
    return tuple(parse_dice(roll) for roll in re.split(r",(?![^\[]*\])", tidied))


def parse_move(text: str) -> Move:
    """A move that names both its squares.

    >>> parse_move("E7-E8=Q")
    dc.parse_move('e7e8q')
    """
    if not (match := LONG_MOVE.fullmatch(tidy(text, "move"))):
        how = "two squares from a1 to h8, then n, b, r or q to promote"
        raise ParseError("move", f"{quoted(text)} is not a move like e2e4 or e7e8q: {how}")
    origin, target, suffix = match.groups()
    return Move(parse_square(origin), parse_square(target), parse_kind(suffix) if suffix else None)


def _plain_moves(text: str) -> str:
    """Without move numbers and `e.p.`, with letters for figurines, and `=Q` for `(Q)` or `/Q`."""
    text = re.sub(
        r"(?<![^\s,])\d+\.(\s*\.\.+)?\.*|(?<=[36])\s*e\.?p\.?(?![a-z])",
        " ",
        text.translate(FIGURINES),
    )
    return re.sub(
        r"(?<=[18])(?:\(([NBRQ])\)|/([NBRQ]))",
        r"=\1\2",
        re.sub(r" (?=[+#!?])", "", text),
        flags=re.I,
    )


def move_words(text: str) -> list[str]:
    """The text of each move of a turn. A pass has none."""
    found = words(_plain_moves(tidy(text, "turn")), "turn")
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
    if not (match := CASTLING.fullmatch(tidy(text, "move"))):
        return parse_move(text)
    king = king_square(board, board.side)
    castles = castles_from(board, king) if king else {}
    ways = [move for move in castles if (move.target < move.origin) == bool(match[1])]
    if not ways:
        raise IllegalMove(Rule.CASTLING, f"{board.side.title()} has no right to castle that way.")
    return max(ways, key=lambda move: castles[move].rook.origin in board.rights)


def parse_turn_on(board: Board, text: str) -> Turn:
    return Turn(parse_move_on(board, word) for word in move_words(text))


def parse_names(
    names: Iterable[str] | str, known: Mapping[str, tuple[str, ...]], field: str
) -> frozenset[str]:
    """Some of the `known` names, and all that they stand for."""
    given = words(names if isinstance(names, str) else " ".join(names), field)
    if unknown := [name for name in given if name.lower() not in known]:
        raise ParseError(field, f"{quoted(unknown[0])} is not one of {', '.join(known)}")
    return frozenset(each for name in map(str.lower, given) for each in (name, *known[name]))
