"""Read a DFEN. Text is checked once, here, so the rules can trust every board."""

import re
from collections import Counter
from dataclasses import replace
from itertools import takewhile

from pyrsistent import PVector, pvector

from dicechess.errors import ParseError
from dicechess.model.board import Board
from dicechess.model.dice import NO_DICE
from dicechess.model.layout import Squares, piece_at, pieces
from dicechess.model.piece import KINDS, KING, PAWN, Color, Piece
from dicechess.model.rule_set import DICE, DICE960, Rules
from dicechess.notation.pieces import PIECE_LETTERED, SQUARE_NAMED, parse_color, parse_dice
from dicechess.notation.rights import WAY_OUT, read_rights, supported_rights
from dicechess.notation.turns import fitting
from dicechess.rules.en_passant import side_that_left, victim
from dicechess.rules.victory import is_king_taken
from dicechess.support.caches import cached
from dicechess.support.text import clean_text, quoted
from dicechess.support.values import changed
from dicechess.vectors import SQUARES, Position

START_DFEN = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
FIELDS = ("placement", "side", "rights", "targets", "clock", "move-number")
COUNTERS = FIELDS[-2:]
FIELD_NAMES = {name: (name,) for name in FIELDS} | {
    "clocks": COUNTERS,
    "halfmove": ("clock",),
    "fullmove": ("move-number",),
    "castling": ("rights",),
    "en-passant": ("targets",),
}
# A PGN tag, a label or UCI's words before a position, and the semicolon of EPD after it.
WRAPPING = re.compile(r"(?is)^\[\s*d?fen\s(.*)\]$|^(?:position\s+)?(?:d?fen[:\s])?(.*?)[;\s]*$")
DEFAULT_FIELDS = ("", "w", "-", "-", "0", "1", "-")


def read_dfen(text: str, rules: Rules = DICE) -> tuple[Board, tuple[str, ...]]:
    """The board, and a note for each right or target that was dropped."""
    fields = _fields(text)
    if len(fields) == 5 and not _is_number(fields[4]):
        fields = [*fields[:4], "0", "1", fields[4]]  # dice, where opening books write them
    return read_fields([*fields, *DEFAULT_FIELDS[len(fields) :]], rules)


def given_fields(text: str) -> int:
    """How many fields, dice apart, a valid DFEN spells out."""
    fields = _fields(text)
    return len(fields[:4]) + sum(map(_is_number, fields[4:6]))


def _is_number(field: str) -> bool:
    return bool(re.fullmatch(r"[-+]?[\d.]+", field))


def _fields(text: str) -> list[str]:
    spaced = clean_text(
        WRAPPING.sub(r"\1\2", clean_text(text, "position")).replace("_", " "), "position"
    )
    single = " ".join(spaced.split())
    fields = re.sub(r" ?, ?|(?<=\[) | (?=\])", lambda gap: gap[0].strip(), single).split()
    if not fields:
        raise ParseError("position", "it is empty: give a DFEN, or 'startpos'")
    if fields[0].lower() == "startpos":
        fields = [*START_DFEN.split(), *fields[1:]]
    first_name = next((i for i, field in enumerate(fields) if field.lower() in KINDS), 0)
    if first_name and all(field.lower() in KINDS for field in fields[first_name:]):
        fields = [*fields[:first_name], ",".join(fields[first_name:])]
    if len(fields) > 7:
        why = "is an eighth field, and a DFEN has seven"
        raise ParseError("position", f"{quoted(fields[7])} {why}")
    return fields


def read_fields(fields: list[str], rules: Rules) -> tuple[Board, tuple[str, ...]]:
    placement, side, rights, targets, clock, move_number, dice = fields
    board = Board(
        _cells(placement),
        side=parse_color(side, "side"),
        rules=rules,
        targets=_targets(targets),
        clock=whole_number(clock, "half-move clock"),
        move_number=max(1, whole_number(move_number, "move number")),
        dice=NO_DICE if dice == "-" else fitting(parse_dice(dice), rules),
    )
    _check_kings_and_pawns(board)
    rooks = read_rights(rights, board)
    kept = supported(changed(board, rights=Squares(filter(None, rooks.values()))))
    notes = [_dropped_right(board, letter) for letter, rook in rooks.items() if not rook]
    for target in sorted(board.targets - kept.targets):
        notes.append(f"dropped the en passant target {target}: no pawn can just have crossed it")
    return kept, tuple(notes)


def _dropped_right(board: Board, letter: str) -> str:
    rook = read_rights(letter, replace(board, rules=DICE960))[letter]
    hint = f"; if this is Chess960, {WAY_OUT}" if rook else ""
    return f"dropped the castling right {letter}: its king or rook is not at home{hint}"


@cached
def _cells(text: str) -> PVector[Piece | None]:
    rows = text.split("/")
    if len(rows) != 8:
        why = f"expected 8 ranks with / between them, but {quoted(text)} has {len(rows)}"
        raise ParseError("placement", why)
    ranks = [_squares(row, 8 - index) for index, row in enumerate(rows)]
    return pvector(PIECE_LETTERED.get(ranks[7 - rank][file]) for file, rank in SQUARES)


@cached
def _squares(row: str, number: int) -> str:
    if unknown := re.search(r"[^1-8PNBRQKpnbrqk]|[1-8]{2}", row):
        what = "neither a piece nor a count of empty squares from 1 to 8"
        raise ParseError("placement", f"{quoted(unknown[0])} on rank {number} is {what}")
    squares = re.sub(r"[1-8]", lambda run: "." * int(run[0]), row)
    if len(squares) != 8:
        raise ParseError("placement", f"rank {number} has {len(squares)} squares, not 8")
    return squares


def _targets(text: str) -> Squares:
    if not re.fullmatch(r"-|([a-h][36],?)+", text, re.I | re.ASCII):
        raise ParseError("en passant", f"{quoted(text)} is not '-' or squares on ranks 3 and 6")
    return Squares(SQUARE_NAMED[name] for name in re.findall(r"[a-h][36]", text.lower()))


def whole_number(text: str, field: str) -> int:
    if not (text.isascii() and text.isdigit()):
        raise ParseError(field, f"{quoted(text)} is not a whole number, 0 or more")
    return int(text)


def _check_kings_and_pawns(board: Board) -> None:
    kings = Counter(piece.color for _, piece in pieces(board) if piece.kind is KING)
    if not kings:
        raise ParseError("placement", "there is no king")
    for color in Color:
        if kings[color] > 1:
            raise ParseError("placement", f"there are {kings[color]} {color} kings")
    for square, piece in pieces(board):
        if piece.kind is PAWN and square.rank in (0, 7) and not is_king_taken(board):
            raise ParseError("placement", f"a pawn cannot stand on {square}, a first or last rank")


def supported(board: Board) -> Board:
    """`board` without the rights and targets that its placement cannot support."""

    def has_its_pawn(target: Position) -> bool:
        # A turn of one move has no middle, so its mover has no target of its own.
        has_middle = bool(board.rules.dice) and not board.rules.one_move
        in_time = has_middle or side_that_left(target) is not board.side or is_king_taken(board)
        return in_time and piece_at(board, victim(target)) == Piece(side_that_left(target), PAWN)

    targets = Squares(filter(has_its_pawn, board.targets))
    return changed(board, rights=supported_rights(board), targets=targets)


def fields_of(text: str) -> dict[str, str]:
    """The fields of a DFEN by name, just as they are written. Dice may come in place of a clock."""
    counters = list(takewhile(lambda word: not word.isalpha(), text.split()[4:6]))
    written = [*text.split()[:4], *counters]
    dice = " ".join(text.split()[len(written) :]).strip("-")
    return dict(zip(FIELDS, written, strict=False)) | ({"dice": dice} if dice else {})
