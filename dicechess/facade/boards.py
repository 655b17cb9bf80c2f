"""Make a board, and roll."""

from dicechess.board import Board, with_dice
from dicechess.dice import DiceLike
from dicechess.errors import DiceChessError, IllegalMove
from dicechess.facade.arguments import as_board, as_choice, as_dice, as_rules
from dicechess.plumbing.tidy import tidy
from dicechess.rules import DICE, Rule, Rules
from dicechess.text.dfen import START_DFEN, read_dfen
from dicechess.text.diagrams import read_diagram
from dicechess.victory import is_over


def parse(text: str, *, rules: Rules | str = DICE) -> Board:
    """The board of a DFEN, a FEN or `startpos`, at the start of a turn.

    >>> parse("k7/8/8/8/8/8/8/R6K b")
    dc.parse('k7/8/8/8/8/8/8/R6K b - - 0 1')
    """
    board, _notes = read_dfen(text, as_rules(rules))
    return board


START = parse(START_DFEN)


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
