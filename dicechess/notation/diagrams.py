"""Read a board from eight rows of letters, and a caption that holds the rest of its state."""

import re
from collections.abc import Mapping
from dataclasses import replace

from dicechess.errors import ParseError
from dicechess.model.board import Board
from dicechess.model.layout import Squares, piece_at
from dicechess.model.piece import PAWN, Piece
from dicechess.model.rule_set import Rules
from dicechess.notation.boards import placement_field
from dicechess.notation.dfen import DEFAULT_FIELDS, read_fields, whole_number
from dicechess.notation.pieces import parse_square
from dicechess.notation.rule_choice import RuleChoice
from dicechess.notation.rule_sets import rules_text
from dicechess.rules.victory import is_over
from dicechess.search.choice import legal_turns, spare_dice
from dicechess.support.text import clean_text, quoted

LETTERS = str.maketrans("♙♘♗♖♕♔♟♞♝♜♛♚·", "PNBRQKpnbrqk.", "|+-")
CLAUSES = ("side", "castling", "en passant", "clock", "move", "dice")  # as in a DFEN
NAMED = "|".join([*CLAUSES[1:], "rules", "spare dice", "late pawns", "moved"])
CLAUSE = re.compile(rf"(?P<side>\w+) to move|(?P<name>{NAMED}) (?P<value>.+)", re.IGNORECASE)


def read_diagram(text: str, given: Mapping[str, str], rules: RuleChoice) -> Board:
    """The board that `text` draws. What is `given` outranks the caption."""
    lines = [" ".join(line.split()) for line in clean_text(text, "diagram").splitlines()]
    captions = [line for line in lines if CLAUSE.match(line)]
    drawn = [line.translate(LETTERS).replace(" ", "") for line in lines if line not in captions]
    ranks = [line for line in drawn if line and line != "abcdefgh" and line[:4] != "DFEN"]
    if ranks[8:] == ["hgfedcba"]:  # seen from Black's side
        ranks = [line[::-1] for line in reversed(ranks[:8])]
    if len(ranks) != 8:
        raise ParseError("diagram", f"expected 8 rows, not {len(ranks)}")
    said = dict(_clause(part.strip()) for line in captions for part in line.split(";") if part)
    state = {**said, **given}
    usual = dict(zip(CLAUSES, DEFAULT_FIELDS[1:], strict=True))
    placement = placement_field(_row(line, 8 - index) for index, line in enumerate(ranks))
    fields = [placement, *(state.get(name) or value for name, value in usual.items())]
    board, _ = read_fields(fields, rules.outranking(_rules_text(state.get("rules", "dice"))))
    return board if given else _with_memory(board, said)


def _row(line: str, number: int) -> str:
    squares = line.removeprefix(str(number)).removesuffix(str(number))
    if not re.fullmatch(r"[.PNBRQKpnbrqk]{8}", squares):
        raise ParseError("diagram", f"{quoted(line)} is not rank {number}: eight pieces or dots")
    return squares


def _clause(text: str) -> tuple[str, str]:
    if not (match := CLAUSE.fullmatch(text)):
        raise ParseError("diagram", f"{quoted(text)} is not a part of a caption")
    return ("side", match["side"]) if match["side"] else (match["name"].lower(), match["value"])


def _rules_text(text: str) -> str:
    """The text of a caption's rule set.

    Stored diagrams may give a rule set as its first four values, such as 2-1-0-0.
    """
    if re.fullmatch(r"[0-3](-[01]){3}", text):
        return rules_text(Rules(int(text[0]), *(digit == "1" for digit in text.split("-")[1:])))
    return text


def _with_memory(board: Board, said: Mapping[str, str]) -> Board:
    names = (re.findall("..?", said.get(clause, "")) for clause in ("late pawns", "moved"))
    late, moved = (Squares(map(parse_square, each)) for each in names)
    board = replace(board, late_pawns=late, moved=moved)
    if not ("spare dice" in said or late or (moved and not is_over(board))):
        return board
    spare = whole_number(said.get("spare dice", ""), "spare dice")
    begun = replace(board, spare=spare)
    are_pawns = all(piece_at(board, square) == Piece(board.side, PAWN) for square in late)
    have_pieces = are_pawns and all(piece_at(board, square) for square in moved)
    can_spare = spare < len(board.dice) and spare <= spare_dice(board)
    if not (have_pieces and can_spare and any(legal_turns(begun))):
        raise ParseError("diagram", "no begun turn has these spare dice, late pawns and moves")
    return begun
