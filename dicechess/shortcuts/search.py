"""Search known layouts, and take a turn's last moves in bulk."""

from collections.abc import Iterator
from itertools import chain, product, repeat

from dicechess.board import Board
from dicechess.dice import Roll
from dicechess.layout import Layout, king_square
from dicechess.maximum import is_complete, spare_dice
from dicechess.move import PASS, Move, Moves, Turn
from dicechess.shortcuts.facts import Plain
from dicechess.shortcuts.known import Known, know, moved
from dicechess.shortcuts.purses import Purse, purse_of
from dicechess.shortcuts.rays import Usual, offers, paid
from dicechess.shortcuts.threats import safe_among
from dicechess.turns import legal_turns, must_pass

# Turns that differ only in their last move: the moves before it, where those lead, and each last.
Group = tuple[Moves, Known, Moves]


def start(board: Board) -> tuple[Known, Purse]:
    return know(board), purse_of(board.rules, board.dice, spare_dice(board))


def playable(known: Known, purse: Purse) -> Moves:
    moves: Moves | None = known.found.get(purse)
    if moves is None:
        moves = paid(offered := offers(known, purse), purse)
        moves = safe_among(known, offered, moves) if purse.rules.self_check else moves
        known.found[purse] = moves
    return moves


def onward(known: Known, purse: Purse) -> Iterator[tuple[Move, Known, Purse]]:
    """Each playable move, where it leads, and what it leaves."""
    safe = playable(known, purse) if purse.rules.self_check else None
    for offer in offers(known, purse):
        for move, cost, _ in offer.options:
            left = purse[cost]
            if left is not None and (safe is None or move in safe):
                yield move, moved(known, move)[0], left


def completes(reached: Known, left: Purse) -> bool:
    """Whether the turn is complete. With the maximum, one answer holds for all unfinished games."""
    if reached.is_over or not left.rules.max_dice:
        return is_complete(reached, left.dice, left.spare)
    if left.is_enough is None:
        left.is_enough = is_complete(reached, left.dice, left.spare)
    return left.is_enough


def _can_leave(known: Known, purse: Purse) -> bool:
    return any(
        len(left.dice) == left.spare or (len(left.dice) > left.spare and _can_leave(reached, left))
        for _, reached, left in onward(known, purse)
    )


def fewest_left(plain: Plain, layout: Layout, dice: Roll) -> int:
    known = know(layout)
    if dice not in known.found:
        fits = (n for n in range(len(dice)) if _can_leave(known, purse_of(layout.rules, dice, n)))
        known.found[dice] = next(fits, len(dice))
    return int(known.found[dice])


def groups(known: Known, purse: Purse, played: Moves = ()) -> Iterator[Group]:
    if purse.is_last:
        if moves := playable(known, purse):
            yield played, known, moves
        return
    found, usuals = known.found, dict[Purse, Usual]()
    for offer in offers(known, purse):
        for move, cost, _ in offer.options:
            if (left := purse[cost]) is None:
                continue
            reached, edit = found.get(move) or moved(known, move)
            if (reached.is_over or left.is_enough is not False) and completes(reached, left):
                yield played, known, (move,)
            elif not left.is_last:
                yield from groups(reached, left, (*played, move))
            else:
                if (lasts := reached.found.get(left)) is None:
                    usual = usuals.get(left) or usuals.setdefault(left, Usual(known, left))
                    lasts = reached.found[left] = usual.after(edit, reached)
                if lasts:
                    yield (*played, move), reached, lasts


def finishes(plain: Plain, board: Board) -> Iterator[Turn]:
    each = (product(*zip(played), lasts) for played, _, lasts in groups(*start(board)))
    return map(
        tuple.__new__, repeat(Turn), chain.from_iterable(each)
    )  # these moves are real already


def winning_turns(plain: Plain, board: Board) -> Iterator[Turn]:
    king = king_square(board, board.side.other)
    for played, _, lasts in groups(*start(board)):
        yield from (Turn((*played, last)) for last in lasts if last.target == king)


def legal_moves(plain: Plain, board: Board) -> Moves:
    known, purse = start(legal_turns(board).board)
    if purse.is_last:
        return playable(known, purse)
    return tuple(
        move
        for move, reached, left in onward(known, purse)
        if completes(reached, left) or any(groups(reached, left))
    )


def nth_turn(plain: Plain, board: Board, index: int) -> Turn | None:
    if must_pass(board):
        return PASS if index == 0 else None
    for played, _, lasts in groups(*start(board)):
        if index < len(lasts):
            return Turn((*played, lasts[index]))
        index -= len(lasts)
    return None
