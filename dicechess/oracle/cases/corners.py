"""The corner cases of `corners.toml`, fitted to a rule set."""

import tomllib
from collections.abc import Iterator
from importlib.resources import files

from toolz import concat

import dicechess as dc
from dicechess.model.board import with_dice
from dicechess.notation.turns import parse_rolls
from dicechess.oracle.cases.arising import are_targets_played, with_possible_counters
from dicechess.oracle.cases.positions import is_fair
from dicechess.oracle.cases.twins import each_form
from dicechess.oracle.verbs.attackers import Attackers
from dicechess.oracle.verbs.counts import Odds, Perft
from dicechess.oracle.verbs.dice_and_turns import before_its_roll
from dicechess.oracle.verbs.legal import Legal
from dicechess.oracle.verbs.moves import Pseudo
from dicechess.oracle.verbs.play import Play
from dicechess.oracle.verbs.request import Request
from dicechess.rules.victory import is_king_taken
from dicechess.vectors import SQUARES

CORNERS = tomllib.loads(files(__package__).joinpath("corners.toml").read_text("utf-8"))
PASSING = dc.Roll([dc.QUEEN])
WIDE_CORNER = "6nk/6pp/8/1N1Q4/3B1N2/5B2/PP6/K7 w - - 0 9 NBQ"  # 25,039 turns, to 5,404 placements
LONG_LIST_CORNER = "6nk/6pp/8/8/8/8/P2P3P/KQ1Q3Q w - - 0 9"  # QQQ has 70,086 turns


def _fitted(dfen: str, rules: dc.Rules, any_position: bool) -> Iterator[dc.Board]:
    """A corner case in both colours, with as many dice as the rule set has; or not at all."""
    position, _, dice = dfen.rpartition(" ")
    board = with_dice(dc.parse(position, rules=rules), dc.Roll(dc.parse_dice(dice)[: rules.dice]))
    is_possible = is_fair(board) and (rules.king_capture_wins or not is_king_taken(board))
    if is_possible and any_position:
        yield from (board, dc.mirror(board))
    elif is_possible and are_targets_played(board):
        yield from map(with_possible_counters, (board, dc.mirror(board)))


def corner_boards(rules: dc.Rules, any_position: bool = False) -> Iterator[dc.Board]:
    special = {"chess960": rules.chess960, "one-move": rules.one_move, "one-die": rules.dice == 1}
    special |= {"mate": rules.self_check}
    for dfen in concat(CORNERS[name].values() for name in (*filter(special.get, special), "all")):
        yield from _fitted(dfen, rules, any_position)


def requests_about_extremes(rules: dc.Rules) -> Iterator[list[Request]]:
    """For each extreme position, in both colours, every form of request that stays cheap."""
    for dfen in CORNERS["extremes"].values():
        if found := list(concat(map(_cheap_requests, _fitted(dfen, rules, False)))):
            yield found


def _cheap_requests(board: dc.Board) -> Iterator[Request]:
    bare = before_its_roll(board)
    busiest = max(SQUARES, key=lambda square: len(dc.all_attackers(board, square, board.side)))
    one_die = with_dice(board, dc.Roll(board.dice[:1]))
    yield from (Pseudo(board), Attackers(bare, busiest, board.side))
    if turns := dc.legal_turns(one_die):
        of_all_rolls = Odds(bare), Odds(one_die), Perft(bare, 1)
        yield from (
            each for each in each_form(one_die) if not (board.dice and each in of_all_rolls)
        )
        yield Legal(one_die, turns[-1])
        yield Play(one_die, turns[-1])
    if not board.dice:
        yield Perft(board, 2)


def twin_boards(rules: dc.Rules) -> Iterator[dc.Board]:
    return (board for dfen in CORNERS["twins"].values() for board in _fitted(dfen, rules, False))


def lines_across_turns(rules: dc.Rules) -> Iterator[list[Request]]:
    """The counts that cross turns.

    Each is counted after every ply, and again with a pass of each side after the first.
    """
    for position, _, text in (line.rpartition(" ") for line in CORNERS["lines"].values()):
        first, *later = (dc.Roll(roll[: rules.dice]) for roll in parse_rolls(text))
        lines = [later[:end] for end in range(1, len(later) + 1)]
        lines += [[PASSING, PASSING, *line] for line in lines if rules.dice]
        for board in map(before_its_roll, _fitted(f"{position} K", rules, False)):
            yield [Perft.along(board, first, *line) for line in lines]
