"""Put the rays of a piece into words: where each goes, and what ends it."""

from dicechess.laws.enpassant import taken_square
from dicechess.laws.landing import LANDING_CHECKS
from dicechess.slide import landing, slide, take_while_valid, ways_to
from dicechess.state.board import Board
from dicechess.state.layout import mover_of, piece_at
from dicechess.state.move import Move
from dicechess.terms.names import HOUSE_RULE, Rule
from dicechess.terms.piece import Piece
from dicechess.validate import CHECKS
from dicechess.vectors import MovingVector, Position
from dicechess.wording.refusals import OBSTACLES


def vectors_of(board: Board, move: Move) -> list[MovingVector]:
    """Those of the mover's vectors that lead to the target."""
    ways = ways_to(board.rules, mover_of(board, move), move.origin, move.target)
    return [way[-1].vector for way in ways]


def named(piece: Piece) -> str:
    return f"{piece.color} {piece.kind}"


def describe_ray(board: Board, piece: Piece, origin: Position, vector: MovingVector) -> str:
    """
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
