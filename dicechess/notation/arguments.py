"""Each argument, whether given as a value or as text, becomes a checked value."""

from collections.abc import Iterable
from functools import partial, reduce

from dicechess.errors import ParseError
from dicechess.model.board import Board
from dicechess.model.dice import Roll
from dicechess.model.layout import Layout
from dicechess.model.move import PROMOTIONS, Move, Turn
from dicechess.model.piece import Color
from dicechess.model.rule_set import DICE, Rules
from dicechess.notation import san, turns
from dicechess.notation.pieces import as_square, parse_dice
from dicechess.notation.rule_choice import RuleChoice
from dicechess.notation.san import checked_move
from dicechess.support.text import bounded_list, quoted, words
from dicechess.support.values import converted, trusted
from dicechess.vectors import Position

RulesLike = Rules | str | RuleChoice


as_board = partial(converted, Board)
as_layout = partial(converted, Layout)
as_color = partial(converted, Color)


def as_rules(rules: object) -> Rules:
    return rules.in_force() if isinstance(rules, RuleChoice) else converted(Rules, rules)


def as_choice(rules: object) -> RuleChoice:
    """What a user has said about the rule set.

    Where a file may name the rule set, the house rules of `rules` are there to be named.
    """
    if isinstance(rules, RuleChoice):
        return rules
    return RuleChoice(named := as_rules(rules), named.house) if rules else RuleChoice()


def as_squares(squares: object) -> frozenset[Position]:
    if isinstance(squares, Position):
        return frozenset([squares])
    each = words(squares, "square") if isinstance(squares, str) else _items(squares, "square")
    return frozenset(map(as_square, each))


def as_dice(rules: Rules, dice: object) -> Roll:
    if isinstance(dice, Roll) and dice:
        return turns.fitting(dice, rules)
    is_list = isinstance(dice, Iterable) and not isinstance(dice, str | bytes)
    text = " ".join(map(str, _items(dice, "dice"))) if is_list else str(dice)
    return turns.fitting(parse_dice(text), rules)


def as_move(board: Board, move: object) -> Move:
    if isinstance(move, str):
        return san.read_move(board, move)
    if not (isinstance(move, tuple) and len(move) in (2, 3)):
        raise ParseError("move", f"{quoted(move)} is neither a Move nor text like 'e2e4'")
    move = converted(Move, move)
    if move.promotion not in (None, *PROMOTIONS):
        raise ParseError("move", f"no pawn promotes to {quoted(move.promotion)}")
    return move


def moves_in(turn: object) -> list[object]:
    """Each move of a turn, as it was given."""
    if isinstance(turn, str):
        return list(turns.move_words(turn))
    moves: list[object] = [turn] if isinstance(turn, Move) else _items(turn, "turn")
    is_text = bool(moves) and all(isinstance(move, str) for move in moves)
    return moves_in(" ".join(map(str, moves))) if is_text else moves


def checked_moves_in(turn: object) -> list[object]:
    """Like `moves_in`, but a typing slip anywhere is reported before any rule is."""
    moves = moves_in(turn)
    for move in filter(_is_san, moves):
        san.check_san(str(move))
    return moves


def _is_san(move: object) -> bool:
    return isinstance(move, str) and not san.is_plain(move)


def as_turn(board: Board, turn: object) -> Turn:
    """SAN is read on the board that it meets, so the moves before it must be valid."""
    if isinstance(turn, Turn):
        return trusted(Turn, *map(partial(as_move, as_board(board)), turn))
    board = as_board(board)
    given = checked_moves_in(turn)
    moves = Turn()
    for move in given:
        needs_pieces = _is_san(move) or str(move).startswith("B")  # B2b4 may be a bishop's
        now = reduce(checked_move, moves, board) if needs_pieces else board
        moves = Turn((*moves, as_move(now, move)))
    return moves


def as_step(board: Board, move: object) -> Turn:
    """Read one move, or a pass."""
    if isinstance(move, Move):
        return trusted(Turn, as_move(as_board(board), move))
    if len(moves := moves_in(move)) > 1:
        raise ParseError("move", f"step takes one micro-move, not {len(moves)}: play takes a turn")
    return Turn(as_move(as_board(board), each) for each in moves)


def as_rolls(rolls: object) -> tuple[Roll, ...] | None:
    """The one roll of each ply, if they are fixed."""
    if rolls is None:
        return None
    rolls = [rolls] if isinstance(rolls, Roll) else rolls
    each = turns.parse_rolls(rolls) if isinstance(rolls, str) else _items(rolls, "rolls")
    return tuple(as_dice(DICE, dice) for dice in each)


def _items(items: object, field: str) -> list[object]:
    if not isinstance(items, Iterable):
        raise ParseError(field, f"{quoted(items)} is neither text nor a list")
    return bounded_list(items, field)
