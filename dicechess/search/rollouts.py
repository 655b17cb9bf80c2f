"""Choose and play one turn, and look at no other where that can be helped."""

from collections.abc import Iterator
from random import Random

from dicechess.search import turns
from dicechess.search.dice_left import DiceLeft, dice_left
from dicechess.search.facts import facts_of
from dicechess.search.interned import Interned, interned
from dicechess.search.lifetimes import heeding, memory
from dicechess.search.placed import CODES, anywhere, pieces_in
from dicechess.search.threats import Threats
from dicechess.search.turns import as_rolled, ends_early, idle_dice
from dicechess.state.board import Board, is_begun
from dicechess.state.layout import Layout
from dicechess.state.move import Moves, Turn
from dicechess.support.values import trusted
from dicechess.terms.piece import BLACK, KING, WHITE, Color


def _random_line(layout: Interned, dice: DiceLeft, spare: int, chance: Random) -> tuple[Moves, int]:
    """The moves, and how many dice they leave."""
    options = list(layout.options(dice))
    while options:
        option = options.pop(chance.randrange(len(options)))
        left = dice[option.price]
        if left.size == spare or ends_early(reached := layout.after(option), left):
            return (option.move,), left.size
        rest, unspent = _random_line(reached, left, spare, chance)
        if rest:
            return (option.move, *rest), unspent
    return (), dice.size


def random_turn(board: Board, chance: Random) -> Turn:
    """It equals `sampling.random_turn`. A line that spends all that it can proves the maximum."""
    layout = interned(board)
    dice = dice_left(board.rules, board.dice)
    can_take_back = type(chance) is Random  # another kind may have no state to restore
    if can_take_back and not (is_begun(board) or board.dice in layout.spares):
        state = chance.getstate()
        moves, unspent = _random_line(layout, dice, idle := idle_dice(layout, dice), chance)
        if unspent == idle:
            layout.spares[board.dice] = idle
            return trusted(Turn, *moves)
        chance.setstate(state)
    return trusted(Turn, *_random_line(*as_rolled(board), chance)[0])


def must_pass(board: Board) -> bool:
    """It equals `maximum.must_pass`: the first move of a turn can always be followed up."""
    if is_begun(board):
        return turns.must_pass(as_rolled(board))
    layout = interned(board)
    return not (layout.options(dice_left(board.rules, board.dice)) or turns.has_no_turn(layout))


def winning_turns(board: Board) -> Iterator[Turn]:
    """It equals `winning.winning_turns`. To take the king, no maximum need be known."""
    if (layout := interned(board)).goals:
        return turns.wins(as_rolled(board))
    return turns.king_captures(layout, dice_left(board.rules, board.dice), ())


def after_turn(board: Board, turn: Turn) -> Board:
    """It equals `effects.after_turn`."""
    before = interned(board)
    clock = board.clock
    for number, move in enumerate(turn, 1):
        option = before.memories.options.of_move(before.facts, move)
        clock = 0 if option.resets_clock else clock + 1
        before = before.after(option) if number < len(turn) else before
    end = before.end(turn[-1] if turn else None)
    is_a_new_move = board.side is BLACK and end.side is WHITE
    return end.board(clock=clock, move_number=board.move_number + is_a_new_move)


def in_check(layout: Layout, color: Color) -> bool:
    """It equals `attack.in_check`."""
    facts = facts_of(layout)
    pieces = pieces_in(facts)
    attackers = memory(Threats, heeding(layout.rules)).attackers
    kings = pieces & anywhere(color, (KING,))
    return any(attackers(facts, pieces & anywhere(color.other), king // CODES) for king in kings)
