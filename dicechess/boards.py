"""Make a board, and roll."""

import re
from functools import reduce
from itertools import combinations

from dicechess.errors import DiceChessError, IllegalMove, ParseError
from dicechess.model.board import Board, with_dice
from dicechess.model.dice import DiceLike
from dicechess.model.rule_names import Rule
from dicechess.model.rule_set import DICE, DICE960, Rules
from dicechess.notation.arguments import as_board, as_choice, as_dice, as_rules, moves_in
from dicechess.notation.dfen import START_DFEN, read_dfen
from dicechess.notation.diagrams import CLAUSES, read_diagram
from dicechess.notation.rights import WAY_OUT
from dicechess.rules.victory import is_over
from dicechess.support.text import clean_text
from dicechess.support.values import whole
from dicechess.turns import step


def parse(text: str, *, rules: Rules | str = DICE) -> Board:
    """The board of a DFEN, a FEN or `startpos`, after any `moves` that follow it.

    >>> parse("k7/8/8/8/8/8/8/R6K b")
    dc.parse('k7/8/8/8/8/8/8/R6K b - - 0 1')
    >>> parse("startpos PPN moves e2e4").dice
    dc.parse_dice('PN')
    """
    return read_position(text, as_rules(rules))[0]


def read_position(text: str, rules: Rules) -> tuple[Board, tuple[str, ...]]:
    """Read a position and any moves after it, with notes on what was dropped.

    No DFEN holds a begun turn, so that is given as its start and its moves, as in UCI.
    """
    start, *moves = re.split(r"\smoves\s", clean_text(text, "position"), maxsplit=1)
    board, notes = read_dfen(start, rules)
    return reduce(step, map(str, moves_in(moves)), board), notes


START = parse(START_DFEN)


def position_of(text: str, *, rules: Rules) -> Board:
    """Read a position that has no moves after it, as in a file or a request."""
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
    return captioned(text, rules, side, castling, en_passant, clock, move_number, dice)


def captioned(text: str, rules: Rules | str | None, *fields: object) -> Board:
    """Read a diagram. Any `fields` of a DFEN, from the side on, outrank its caption."""
    *others, dice = fields
    rolled = as_dice(DICE, dice) if dice and dice != "-" else dice and "-"
    named = (each for each in zip(CLAUSES, (*others, rolled), strict=True) if each[1] is not None)
    given = {name: "".join(clean_text(str(value), name).split()) for name, value in named}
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


def start960(number: int, rules: Rules | str = DICE960) -> Board:
    """A start position by its standard number, from 0 to 959. The usual one is 518.

    >>> dc.dfen(start960(0))
    'bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1'
    """
    if (number := whole(number, "start number")) not in range(960):
        raise ParseError("start number", f"{number} is not from 0 to 959")
    light = number % 4
    dark = number // 4 % 4
    queen = number // 16 % 6
    knights = number // 96
    # Built from the inside out: each piece goes among those that the standard places after it.
    rank = list("RKR")
    for place in list(combinations(range(5), 2))[knights]:
        rank.insert(place, "N")
    rank.insert(queen, "Q")
    for file in sorted([2 * light + 1, 2 * dark]):
        rank.insert(file, "B")
    white = "".join(rank)
    board = parse(f"{white.lower()}/pppppppp/8/8/8/8/PPPPPPPP/{white} w KQkq", rules=rules)
    if len(board.rights) < 4:
        raise ParseError("rules", f"start {number} needs the castling of Chess960: {WAY_OUT}")
    return board
