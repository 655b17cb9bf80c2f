"""Make a board, and roll."""

import re
from functools import reduce

from dicechess.board import Board, with_dice
from dicechess.dice import DiceLike
from dicechess.errors import DiceChessError, IllegalMove
from dicechess.facade.arguments import as_board, as_choice, as_dice, as_rules, moves_in
from dicechess.plumbing.tidy import tidy
from dicechess.rules import DICE, Rule, Rules
from dicechess.text.dfen import START_DFEN, read_dfen
from dicechess.text.diagrams import read_diagram
from dicechess.turns import step
from dicechess.victory import is_over


def parse(text: str, *, rules: Rules | str = DICE) -> Board:
    """The board of a DFEN, a FEN or `startpos`, after any `moves` that follow it.

    >>> parse("k7/8/8/8/8/8/8/R6K b")
    dc.parse('k7/8/8/8/8/8/8/R6K b - - 0 1')
    >>> parse("startpos PPN moves e2e4").dice
    dc.parse_dice('PN')
    """
    board, _notes = read_position(text, as_rules(rules))
    return board


def read_position(text: str, rules: Rules) -> tuple[Board, tuple[str, ...]]:
    """No DFEN holds a begun turn, so that is given as its start and its moves, as in UCI."""
    start, *moves = re.split(r"\smoves\s", tidy(text, "position"), maxsplit=1)
    board, notes = read_dfen(start, rules)
    return reduce(step, map(str, moves_in(moves)), board), notes


START = parse(START_DFEN)


def position_of(text: str, *, rules: Rules) -> Board:
    """A file or a request holds the start of a turn, and no moves."""
    return read_dfen(text, rules)[0]


def diagram(
    text: str,
    *,
    side: str | None = None,
    castling: str | None = None,
    en_passant: str | None = None,
    dice: DiceLike | None = None,
    clock: int | None = None,
    move_number: int | None = None,
    rules: Rules | str | None = None,
) -> Board:
    """The board that eight rows of letters and dots draw. It reads what `print(board)` writes.

    >>> diagram(str(dc.START), dice="PPN") == dc.roll(dc.START, "PPN")
    True
    """
    rolled = as_dice(DICE, dice) if dice and dice != "-" else dice and "-"
    named = {"side": side, "castling": castling, "en passant": en_passant, "dice": rolled}
    counters = {"clock": clock, "move": move_number}
    given = {
        name: "".join(tidy(str(value), name).split())
        for name, value in (named | counters).items()
        if value is not None
    }
    return read_diagram(text, given, as_choice(rules))


def roll(board: Board, dice: DiceLike) -> Board:
    """`board` with these dice. The library never rolls by itself.

    >>> roll(dc.START, [5, 1, 3]).dice
    dc.parse_dice('PBQ')
    """
    rolled = as_dice(as_board(board).rules, dice)
    if is_over(board):
        raise IllegalMove(Rule.GAME_OVER, "The game is over, so there is nothing to roll for.")
    if board.dice:
        raise DiceChessError(f"the board has the dice {board.dice} already: play its turn first")
    return with_dice(board, rolled)
