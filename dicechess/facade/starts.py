"""The start positions of Chess960."""

from itertools import combinations

from dicechess.board import Board
from dicechess.errors import ParseError
from dicechess.facade.boards import parse
from dicechess.plumbing.values import whole
from dicechess.rules import DICE960, Rules
from dicechess.text.rights import WAY_OUT


def start960(number: int, rules: Rules | str = DICE960) -> Board:
    """A start position by its standard number, from 0 to 959. The usual one is 518.

    >>> dc.dfen(start960(0))
    'bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1'
    """
    if (number := whole(number, "start number")) not in range(960):
        raise ParseError("start number", f"{number} is not from 0 to 959")
    light, dark, queen, knights = number % 4, number // 4 % 4, number // 16 % 6, number // 96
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
