"""How each kind of house rule amends the laws. The table at the end has them all.

An amender takes the rule, the answer so far, and then the arguments of the law.
"""

from collections.abc import Iterable, Iterator
from inspect import unwrap
from itertools import chain
from typing import Any

from dicechess.house.answers import (
    MarkedRule,
    Numbered,
    changes_by,
    dice_thrown_by,
    fault,
    has_won,
    kept_by,
    marked,
    says,
    targets_added_by,
)
from dicechess.house.paying import blame_payment, set_the_price
from dicechess.model.board import Board, is_begun, layout_of, with_dice
from dicechess.model.dice import NO_DICE, Die, Roll
from dicechess.model.layout import Changes, Layout, Squares, holds_king, mover_of, piece_at, pieces
from dicechess.model.move import Move, Moves
from dicechess.model.piece import KING, PAWN, Color, Piece
from dicechess.model.rule_names import HOUSE_RULE, Rule
from dicechess.rules.castling import castle_of
from dicechess.rules.effects import changes
from dicechess.rules.ending import STALEMATE, Outcome
from dicechess.rules.generation import allowed_moves, piece_moves, promotions
from dicechess.rules.payment import can_pay
from dicechess.rules.victory import Victory, is_over, victory
from dicechess.support.values import changed
from dicechess.vectors import FIRST_RANK, Position

OF_A_RAY = (
    Rule.NO_SUCH_MOVE,
    Rule.BLOCKED,
    Rule.OWN_CAPTURE,
    Rule.PAWN_DIAGONAL,
    Rule.KING_CAPTURE,
    Rule.EN_PASSANT,
)
Broken = Iterator[str]  # the names of the rules that a move breaks
usual_moves = unwrap(piece_moves)


def moves_added_by(rule: MarkedRule, layout: Layout, piece: Piece, origin: Position) -> Moves:
    """The moves to a rule's targets, less those that no move may have."""
    targets = (at for at in targets_added_by(rule, layout, origin) if _may_land(layout, piece, at))
    moves = (Move(origin, at, kind) for at in targets for kind in promotions(layout, piece, at))
    return tuple(move for move in moves if move.target != origin and not castle_of(layout, move))


def _may_land(layout: Layout, piece: Piece, target: Position) -> bool:
    if holds_king(layout, target) and not layout.rules.king_capture_wins:
        return False
    is_pawn_at_home = piece.kind is PAWN and target.rank == FIRST_RANK[piece.color]
    return not is_pawn_at_home and piece_at(layout, target) != (piece.color, KING)


def adding_rule(layout: Layout, move: Move) -> MarkedRule | None:
    """The first that adds `move`. None for a move that the usual rules have too."""
    asked = layout, mover_of(layout, move), move.origin
    adders = (rule for rule in marked(layout.rules, "adds") if move in moves_added_by(rule, *asked))
    return next((rule for rule in adders if move not in usual_moves(*asked)), None)


def _add_moves(
    rule: MarkedRule, moves: Moves, layout: Layout, piece: Piece, origin: Position
) -> Moves:
    return moves + moves_added_by(rule, layout, piece, origin)


def _excuse_added(rule: MarkedRule, broken: Broken, board: Board, move: Move) -> Broken:
    """Drop the refusals that do not apply to an added move.

    An added move goes along no ray, and is no castling.
    """
    for name in broken:
        if name in OF_A_RAY or (name is Rule.CASTLING and can_pay(board.dice, board, move)):
            added = moves_added_by(rule, board, mover_of(board, move), move.origin)
            if any(each.target == move.target for each in added):
                continue
        yield name


def _write_over(rule: MarkedRule, squares: Changes, layout: Layout, move: Move) -> Changes:
    own = changes_by(rule, layout, move)
    if any(piece and piece.kind is PAWN and at.rank in (0, 7) for at, piece in own.items()):
        raise fault(rule, layout_of(layout), f"put a pawn on a first or last rank, after {move}")
    if own and any(kings_gained(layout, squares | own, color) > 0 for color in Color):
        raise fault(rule, layout_of(layout), f"made a second king, after {move}")
    return squares | own


def kings_gained(layout: Layout, squares: Changes, color: Color) -> int:
    king = color, KING
    return sum((piece == king) - (piece_at(layout, at) == king) for at, piece in squares.items())


def _keep_the_king(rule: MarkedRule, is_safe: bool, layout: Layout, move: Move) -> bool:
    """Changes may not remove the mover's own king."""
    return is_safe and not kings_gained(layout, changes(layout, move), layout.side)


def _blame_changes(rule: MarkedRule, broken: Broken, board: Board, move: Move) -> Broken:
    """The last rule that writes on a square where the mover's king would stand."""
    for name in broken:
        if name is Rule.SELF_CHECK and not _keep_the_king(rule, True, board, move):
            squares = dict(pieces(board)) | unwrap(changes)(board, move)
            rules = reversed(marked(board.rules, "changes"))
            writes = ((each, at) for each in rules for at in changes_by(each, board, move))
            yield next(each.name for each, at in writes if squares.get(at) == (board.side, KING))
        yield name


def _keep_some(rule: MarkedRule, moves: Iterable[Move], layout: Layout, dice: Roll) -> Moves:
    return () if layout.ended_by else kept_by(rule, layout, tuple(moves))


def _blame_restriction(rule: MarkedRule, broken: Broken, board: Board, move: Move) -> Broken:
    """The first rule that does not keep the move."""
    for name in broken:
        if name == HOUSE_RULE:
            moves = tuple(unwrap(allowed_moves)(board, board.dice))
            for each in marked(board.rules, "keeps", "allows"):
                if move in moves and move not in (moves := kept_by(each, board, moves)):
                    yield each.name
        yield name


def moved_after(moved: Squares, squares: Changes) -> Squares:
    """The squares of the pieces that have moved: those that a move of this turn put there."""
    return Squares(moved.difference(squares).union(filter(squares.get, squares)))


def _note_moved(
    rule: MarkedRule, then: Layout, layout: Layout, move: Move, squares: Changes
) -> Layout:
    return changed(then, moved=moved_after(layout.moved, squares))


def ending_rule(layout: Layout, move: Move) -> str | None:
    """The first by which `move` ends the turn."""
    rules = marked(layout.rules, "ends")
    return next((rule.name for rule in rules if says(rule, layout, move)), None)


def _note_the_end(rule: MarkedRule, then: Layout, layout: Layout, move: Move) -> Layout:
    return changed(then, ended_by=ending_rule(layout, move))


def _stop_moves(
    rule: MarkedRule, moves: Iterable[Move], layout: Layout, dice: Roll
) -> Iterable[Move]:
    return () if layout.ended_by else moves


def _stop_the_turn(rule: MarkedRule, is_complete: bool, reached: Layout, *_: object) -> bool:
    return is_complete or bool(reached.ended_by)


def _blame_the_end(rule: MarkedRule, broken: Broken, board: Board, move: Move) -> Broken:
    return chain([board.ended_by], broken) if board.ended_by and not is_over(board) else broken


def _name_a_winner(rule: MarkedRule, won: Victory | None, layout: Layout) -> Victory | None:
    """Add this rule's winner. If both sides have won, it is the side to move that counts."""
    if won and won.rule == Rule.KING_CAPTURE:
        return won
    claims = [won, *(Victory(color, rule.name) for color in Color if has_won(rule, layout, color))]
    return min(filter(None, claims), key=lambda each: each.winner is not layout.side, default=None)


def _remember_the_win(rule: MarkedRule, fresh: Board, board: Board, dice: Roll) -> Board:
    """Keep what has moved past the turn, if the win rests on it."""
    is_forgotten = board.moved and victory(board) not in (None, victory(fresh))
    return changed(fresh, moved=board.moved) if is_forgotten else fresh


def drawing_rule(layout: Layout) -> str | None:
    return next((rule.name for rule in marked(layout.rules, "draws") if says(rule, layout)), None)


def _draw(rule: MarkedRule, is_over: bool, layout: Layout) -> bool:
    """End the game if the rule draws it. It is asked between turns, where nobody has won."""
    return is_over or (isinstance(layout, Board) and not is_begun(layout) and says(rule, layout))


def _name_the_draw(rule: MarkedRule, ending: Outcome | None, board: Board) -> Outcome | None:
    return Outcome(None, rule.name) if ending == STALEMATE and says(rule, board) else ending


def _other_dice(rule: MarkedRule, dice: tuple[Die, ...], board: Board) -> tuple[Die, ...]:
    seen = Numbered(**vars(layout_of(with_dice(board, NO_DICE))), move_number=board.move_number)
    return dice_thrown_by(rule, seen, dice)


# For each mark, the topics of the laws that it amends. Any rule may ask what has moved.
_AMENDERS: dict[str, dict[str, Any]] = {
    "adds": {"moves": _add_moves, "broken": _excuse_added},
    "changes": {"changes": _write_over, "safety": _keep_the_king, "broken": _blame_changes},
    "keeps": {"allowed": _keep_some, "broken": _blame_restriction},
    "allows": {"allowed": _keep_some, "broken": _blame_restriction},
    "ends": {
        "after": _note_the_end,
        "allowed": _stop_moves,
        "complete": _stop_the_turn,
        "broken": _blame_the_end,
    },
    "wins": {"victory": _name_a_winner, "new dice": _remember_the_win},
    "draws": {"over": _draw, "outcome": _name_the_draw},
    "throws": {"throw": _other_dice},
    "pays": {"price": set_the_price, "die": lambda *_: True, "broken": blame_payment},
}
KINDS_OF_RULE = {mark: {"history": _note_moved} | own for mark, own in _AMENDERS.items()}
