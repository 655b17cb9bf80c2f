"""Standard algebraic notation, one micro-move at a time."""

import re
from collections.abc import Sequence
from itertools import accumulate

from toolz import groupby, unique

from dicechess.errors import IllegalMove, ParseError
from dicechess.house.kinds import adding_rule
from dicechess.model.board import Board, is_spent, layout_of
from dicechess.model.layout import mover_of, pieces
from dicechess.model.move import Move, Turn
from dicechess.model.piece import LETTERS, PAWN, Kind, Piece
from dicechess.model.rule_names import Rule
from dicechess.notation.moves import LONG_MOVE, MARKS, SUFFIXES
from dicechess.notation.pieces import parse_kind, parse_square
from dicechess.notation.refusals import ended_target, nothing_moves
from dicechess.notation.turns import CASTLING, move_words, parse_move_on
from dicechess.rules.attack import in_check
from dicechess.rules.castling import castle_of
from dicechess.rules.effects import after_turn, captured, make_move
from dicechess.rules.ending import can_move
from dicechess.rules.rolling import awaits_roll
from dicechess.rules.victory import is_over, victory
from dicechess.search.choice import allowed_moves, first_moves, pseudo_moves, spare_dice
from dicechess.slide import ways_to
from dicechess.support.text import clean_text, join_with_or, quoted
from dicechess.support.values import converted
from dicechess.validate import move_meant, validate
from dicechess.vectors import MovingVector

SAN = re.compile(
    r"(?P<kind>[PNBRQK])?(?P<file>[a-h])?(?P<rank>[1-8])?(?P<takes>[-x])?(?P<target>[a-h][1-8])"
    rf"(?:=?(?P<promotion>(?i:[{SUFFIXES}])))?{MARKS}"
)


def checked_move(board: Board, move: Move, start: Board | None = None) -> Board:
    """The board after a move that `validate` accepts, with the turn not yet handed over."""
    if awaits_roll(board) or is_spent(board) or move not in allowed_moves(board, board.dice):
        verdict = validate(board, move)
        raise IllegalMove(
            str(verdict.rule), ended_target(start or board, board, move) or verdict.sentence
        )
    return make_move(board, move, spare_dice(board))


def write_san(board: Board, move: Move) -> str:
    """The SAN of a move that `validate` accepts. Only `self-check` brings + and #.

    A pawn's move that a house rule adds names its whole origin, as in e4d4.
    """
    piece = mover_of(board, move)
    takes = "x" if captured(board, move) else ""
    if castle := castle_of(board, move):
        text = "O-O" if castle.rook.origin > castle.king.origin else "O-O-O"
    elif piece.kind is PAWN:
        promotion = f"={LETTERS[move.promotion]}" if move.promotion else ""
        origin = move.origin if adding_rule(board, move) else str(move.origin)[0] if takes else ""
        text = f"{origin}{takes}{move.target}{promotion}"
    else:
        text = f"{LETTERS[piece.kind]}{_origin_hint(board, piece, move)}{takes}{move.target}"
    after = after_turn(board, Turn([move])) if board.rules.self_check else None
    if after and not victory(after) and in_check(after):
        return text + ("+" if can_move(layout_of(after)) else "#")
    return text


def write_line(board: Board, moves: Sequence[Move]) -> str:
    """The SAN of some moves, each of which must be valid where it is played."""
    boards = list(accumulate(moves, checked_move, initial=board))
    return " ".join(map(write_san, boards, moves))


def _origin_hint(board: Board, piece: Piece, move: Move) -> str:
    """As little of the origin as tells the piece from its rivals."""
    twins = (square for square, other in pieces(board) if other == piece and square != move.origin)
    allowed = allowed_moves(board, board.dice)
    rivals = [str(square) for square in twins if (square, move.target, None) in allowed]
    name = str(move.origin)
    return next(hint for hint in ("", *name, name) if not any(hint in rival for rival in rivals))


def read_move(board: Board, text: str) -> Move:
    """The move that `text` means on `board`, in any notation. It may yet be illegal."""
    word = " ".join(move_words(text)) or clean_text(text, "move")
    if is_plain(word) and not _is_bishop_by_rank(board, word):
        return parse_move_on(board, word)
    readings = check_san(word)
    if candidates := list(unique(move for each in readings for move in _candidates(board, each))):
        return _likeliest(board, word, candidates)
    if is_over(board) or awaits_roll(board):
        raise nothing_moves(board)
    missing = f"{board.side.title()} has no {_kind(readings[0])} that could play {word}."
    raise IllegalMove(Rule.EMPTY_ORIGIN, missing)


def is_plain(word: str) -> bool:
    """Whether `word` can be read without looking at the pieces."""
    return bool(LONG_MOVE.fullmatch(word) or CASTLING.fullmatch(word))


def _is_bishop_by_rank(board: Board, word: str) -> bool:
    """Whether `word` is a bishop's move.

    `B2b4` is a bishop's move if a bishop on rank 2 can make it, and else it is `b2b4`.
    """
    reading = SAN.fullmatch(word) if word.startswith("B") else None
    return bool(reading and set(_candidates(board, reading)) & set(pseudo_moves(board)))


def check_san(word: str) -> list[re.Match[str]]:
    """The ways to read `word`. Its case decides, unless that is not how SAN is written."""
    spellings = dict.fromkeys([word, word.lower(), word.capitalize()])
    readings = [match for each in spellings if (match := SAN.fullmatch(each))]
    # `bb5` cannot be a pawn's move, and `bc4` may be either.
    readings = [each for each in readings if each["kind"] or each["file"] != each["target"][0]]
    is_doubtful = word[:1] == "b" and "x" not in word
    if not readings:
        forms = f"e2e4, e4, Nf3, exd5, e7e8q or O-O; a pawn promotes to {join_with_or(SUFFIXES)}"
        raise ParseError("move", f"{quoted(word)} is not a move like {forms}")
    return readings[:1] if readings[0].string == word and not is_doubtful else readings


def _kind(reading: re.Match[str]) -> Kind:
    return parse_kind(reading["kind"] or "P")


def _candidates(board: Board, reading: re.Match[str]) -> list[Move]:
    piece = Piece(board.side, _kind(reading))
    target = parse_square(reading["target"])
    is_step = piece.kind is PAWN and reading["takes"] != "x"
    file = reading["file"] or (reading["target"][0] if is_step else "")
    promotion = parse_kind(reading["promotion"]) if reading["promotion"] else None
    return [
        Move(square, target, promotion)
        for square, other in pieces(board)
        if piece.kind is not PAWN or is_step or abs(square.file - target.file) == 1 or file
        if other == piece and file in str(square) and (reading["rank"] or "") in str(square)
    ]


def _likeliest(board: Board, word: str, candidates: list[Move]) -> Move:
    """The candidate that passes the most rules, so that a refusal is about the move meant."""

    def fit(move: Move) -> tuple[bool, ...]:
        if validate(board, move):
            is_usual = mover_of(board, move).kind is not PAWN or not adding_rule(board, move)
            return True, is_usual, move in first_moves(board)
        is_pseudo = move[:2] in [each[:2] for each in pseudo_moves(board)]
        return False, is_pseudo, bool(vectors_of(board, move))

    if len(candidates) > 1:
        fits = groupby(fit, candidates)
        candidates = fits[max(fits)]
    if len(candidates) > 1 and validate(board, candidates[0]):
        names = " or ".join(f"{write_san(board, move)} ({move})" for move in candidates)
        raise ParseError("move", f"{quoted(word)} is ambiguous: it could be {names}")
    return candidates[0]


@move_meant.register
def _in_any_notation(board: Board, move: object) -> Move:
    return read_move(board, move) if isinstance(move, str) else converted(Move, move)


def vectors_of(board: Board, move: Move) -> list[MovingVector]:
    """Those of the mover's vectors that lead to the target."""
    ways = ways_to(board.rules, mover_of(board, move), move.origin, move.target)
    return [way[-1].vector for way in ways]
