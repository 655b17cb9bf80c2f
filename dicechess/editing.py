"""New boards from old ones, and the forms in which other tools want them."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import groupby
from typing import TypeVar

from dicechess.boards import captioned
from dicechess.evaluation import without_clocks
from dicechess.house.answers import as_changes
from dicechess.model.board import Board, with_dice
from dicechess.model.dice import NO_DICE, DiceLike
from dicechess.model.layout import NO_SQUARES, Squares, blocker, king_square, pieces
from dicechess.model.move import Move, Turn
from dicechess.model.piece import Color, Piece
from dicechess.model.rule_set import Rules
from dicechess.notation.arguments import as_board, as_rules
from dicechess.notation.boards import Placement, board_with, dfen
from dicechess.notation.dfen import supported
from dicechess.notation.targets import home_of, live_targets, usable_targets
from dicechess.rules.en_passant import side_that_left
from dicechess.support.values import changed
from dicechess.turns import legal_turns
from dicechess.vectors import FIRST_RANK, Position, SquareLike

Square = TypeVar("Square", bound=SquareLike)
TurnTree = dict[str, "TurnTree"]


def rearranged(board: Board, placement: Placement) -> Board:
    """`board` with these pieces, unchecked."""
    return replace(board, cells=board_with(placement).cells)


def edit(
    board: Board,
    changes: Mapping[Square, Piece | str | None] | None = None,
    *,
    side: str | None = None,
    castling: str | None = None,
    en_passant: str | None = None,
    dice: DiceLike | None = None,
    clock: int | None = None,
    move_number: int | None = None,
    rules: Rules | str | None = None,
) -> Board:
    """A new board at the start of a turn. It is checked as a parsed position is.

    >>> dc.dfen(edit(dc.START, {"e4": "Q", "h1": None}, side="b"))
    'rnbqkbnr/pppppppp/8/8/4Q3/8/PPPPPPPP/RNBQKBN1 b Qkq - 0 1'
    """
    placed = as_changes({} if changes is None else changes)
    edited = rearranged(as_board(board), (dict(pieces(board)) | placed).items())
    stayed = (each for each in Color if king_square(edited, each) == king_square(board, each))
    ranks = [FIRST_RANK[color] for color in stayed]
    rights = Squares(rook for rook in board.rights if rook.rank in ranks)
    rules = as_rules(rules or board.rules)
    edited = with_dice(replace(edited, rules=rules, rights=rights, moved=NO_SQUARES), board.dice)
    text = str(supported(edited))
    return captioned(text, rules, side, castling, en_passant, clock, move_number, dice)


def flipped(square: Position) -> Position:
    return Position(square.file, 7 - square.rank)


def mirror(board: Board) -> Board:
    """The same position with the colours swapped and the ranks flipped."""
    placement = pieces(as_board(board))
    swapped = ((flipped(at), Piece(color.other, kind)) for at, (color, kind) in placement)
    sets = {name: each for name, each in vars(board).items() if isinstance(each, Squares)}
    mirrored = {name: Squares(map(flipped, each)) for name, each in sets.items()}
    return changed(rearranged(board, swapped), side=board.side.other, **mirrored)


def fen(board: Board) -> str:
    """Six fields that any chess tool reads: no dice, and one usable target at most.

    >>> fen(dc.parse("k7/8/8/pP1p2Pp/8/8/8/7K w - a6d6h6 0 1 PP"))
    'k7/8/8/pP1p2Pp/8/8/8/7K w - a6 0 1'
    """

    def is_as_in_chess(target: Position) -> bool:
        return side_that_left(target) is not board.side and not blocker(
            board, (target, home_of(target))
        )

    targets = sorted(filter(is_as_in_chess, usable_targets(as_board(board))))
    return dfen(replace(with_dice(board, NO_DICE), targets=Squares(targets[:1])))


def key(board: Board) -> Board:
    """The board as a key for a dict: without its clocks, or targets that no line could use."""
    if as_board(board).rules.house:  # these see every target
        return without_clocks(board)
    return replace(without_clocks(board), targets=Squares(live_targets(board)))


def turn_tree(board: Board) -> TurnTree | None:
    """The legal turns as dicts nested by move. `{}` ends a turn, and None is a finished game.

    >>> turn_tree(dc.parse("k7/8/8/8/8/8/P7/7K w - - 0 1 PP"))
    {'a2a3': {'a3a4': {}}, 'a2a4': {'a4a5': {}}}
    """
    turns = legal_turns(board)
    return _nested(turns, 0) if turns else None


def _nested(turns: Iterable[Turn], played: int) -> TurnTree:
    return {str(move): _nested(group, played + 1) for move, group in by_move(turns, played)}


def by_move(sorted_turns: Iterable[Turn], played: int) -> Iterable[tuple[Move, Iterable[Turn]]]:
    """The turns that go on after so many moves, grouped by their next."""
    return groupby((turn for turn in sorted_turns if len(turn) > played), lambda turn: turn[played])
