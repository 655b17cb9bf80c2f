"""Put the rays of a piece into words: where each goes, and what ends it."""

from dicechess.model.board import Board
from dicechess.model.layout import piece_at
from dicechess.model.move import Move
from dicechess.model.piece import Piece
from dicechess.model.rule_names import HOUSE_RULE, Rule
from dicechess.notation.refusals import OBSTACLES
from dicechess.rules.en_passant import taken_square
from dicechess.slide import LANDING_CHECKS, landing, slide, take_while_valid
from dicechess.validate import CHECKS
from dicechess.vectors import MovingVector, Position


def named(piece: Piece) -> str:
    return f"{piece.color} {piece.kind}"


def describe_ray(board: Board, piece: Piece, origin: Position, vector: MovingVector) -> str:
    """Say where one ray goes, and what ends it.

    >>> b1 = dc.parse_square("b1")
    >>> describe_ray(dc.START, dc.piece_at(dc.START, b1), b1, MovingVector(1, 2))
    '(+1, +2): c3, then its reach ends'
    """
    squares = [str(step.target) for step in take_while_valid(board, origin, slide(vector, origin))]
    start = f"{' '.join(squares)}, then" if squares else "no square:"
    arrow = ", ".join(f"{n:+}" if n else "0" for n in vector)
    return f"({arrow}): {start} {_ending(board, piece, origin, vector)}"


def _ending(board: Board, piece: Piece, origin: Position, vector: MovingVector) -> str:
    ray = slide(vector, origin)
    if valid := take_while_valid(board, origin, ray):
        taken = taken_square(board, Move(origin, valid[-1].target))
        if victim := piece_at(board, taken):
            how = "" if taken == valid[-1].target else ", en passant,"
            return f"taking the {named(victim)} on {taken}{how} ends it"
    if len(valid) == len(ray):
        return "the board ends"
    step = ray[len(valid)]
    at = landing(board, piece, origin, step)
    rule = next((CHECKS[check] for check in LANDING_CHECKS if not check(at)), HOUSE_RULE)
    if rule is Rule.NO_SUCH_MOVE:
        return "its reach ends"
    return f"{rule} at {step.target} ({OBSTACLES.get(rule, 'this rule refuses it')})"
