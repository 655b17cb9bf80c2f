"""Make a board, roll, list what is legal, and play it."""

from functools import partial

from dicechess import dice, ending, turns
from dicechess.board import Board, with_dice
from dicechess.dice import Roll
from dicechess.ending import Outcome
from dicechess.errors import DiceChessError, IllegalMove, ParseError
from dicechess.facade.arguments import (
    DiceLike,
    MoveLike,
    TurnLike,
    as_board,
    as_dice,
    as_move,
    as_rules,
    as_turn,
    moves_in,
)
from dicechess.facade.views import Boards, Listing, Turns
from dicechess.layout import is_over
from dicechess.move import PASS, Move, Turn
from dicechess.rules import DICE, Rule, Rules
from dicechess.text import dfen as dfens
from dicechess.text.dfen import START_DFEN, read_dfen
from dicechess.text.diagrams import read_diagram
from dicechess.text.tidy import tidy


def parse(text: str, *, rules: Rules | str = DICE) -> Board:
    """The board of a DFEN, a FEN or `startpos`, at the start of a turn.

    >>> parse("k7/8/8/8/8/8/8/R6K b")
    dc.parse('k7/8/8/8/8/8/8/R6K b - - 0 1')
    """
    return read_dfen(text, as_rules(rules))[0]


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
    return read_diagram(text, given, None if rules is None else as_rules(rules))


def dfen(board: Board) -> str:
    """The DFEN of a board. It does not hold the memory of a begun turn."""
    return dfens.dfen(as_board(board))


def rolls(rules: Rules | str = DICE) -> tuple[Roll, ...]:
    """Every distinct roll of a rule set.

    >>> len(rolls()), "PPN" in rolls(), rolls()[0].probability
    (56, True, Fraction(1, 216))
    """
    return Listing.of(dice.rolls(as_rules(rules)), partial(as_dice, as_rules(rules)))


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


def legal_moves(board: Board) -> tuple[Move, ...]:
    """The first micro-moves of the legal turns, sorted. A forced pass has none.

    >>> "a2a3" in legal_moves(dc.roll(dc.START, "PNB"))
    False
    """
    return Listing.of(turns.legal_moves(as_board(board)), partial(as_move, board))


def legal_turns(board: Board) -> Turns:
    """A lazy, sorted view of the legal turns.

    >>> turns = legal_turns(dc.roll(dc.START, "PPN"))
    >>> len(turns), str(turns[0]), "e2e4 e4e5 g1f3" in turns
    (2540, 'a2a3,a3a4,b1a3', True)
    """
    return Turns(turns.legal_turns(as_board(board)).board)


def successors(board: Board) -> frozenset[Board]:
    """The distinct boards that the legal turns reach."""
    return Boards(turns.successors(as_board(board)))


def step(board: Board, move: MoveLike | Turn) -> Board:
    """Play one micro-move, or "pass". The turn is handed over when it is complete."""
    moves = moves_in(move)
    if len(moves) > 1:
        raise ParseError("move", f"step takes one micro-move, not {len(moves)}: play takes a turn")
    return turns.step(board, as_move(as_board(board), moves[0])) if moves else play(board, PASS)


def play(board: Board, turn: TurnLike) -> Board:
    """Play a whole turn, or the rest of a begun one.

    >>> play(dc.roll(dc.START, "PBQ"), "e2e4 d1h5 f1c4").side
    dc.BLACK
    """
    return turns.play(board, as_turn(as_board(board), turn))


def outcome(board: Board) -> Outcome | None:
    """The result, or None while the game goes on."""
    return ending.outcome(as_board(board))
