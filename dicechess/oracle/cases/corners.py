"""The corner cases of `corners.toml`, fitted to a rule set."""

import tomllib
from collections.abc import Iterator
from importlib.resources import files

from toolz import concat

import dicechess as dc
from dicechess.oracle.cases.arising import are_targets_played, with_possible_counters
from dicechess.oracle.cases.positions import is_fair
from dicechess.state.board import with_dice
from dicechess.state.victory import is_king_taken

CORNERS = tomllib.loads(files(__package__).joinpath("corners.toml").read_text("utf-8"))
LONG_LIST_CORNER = "6nk/6pp/8/8/8/8/P2P3P/KQ1Q3Q w - - 0 9"  # QQQ has 70,086 turns


def corner_boards(rules: dc.Rules, any_position: bool = False) -> Iterator[dc.Board]:
    """Those that the rule set can use, in both colours, with as many dice as it has."""
    tables = {"chess960": rules.chess960, "one-move": rules.one_move, "one-die": rules.dice == 1}
    for dfen in concat(table.values() for name, table in CORNERS.items() if tables.get(name, True)):
        position, _, dice = dfen.rpartition(" ")
        roll = dc.Roll(dc.parse_dice(dice)[: rules.dice])
        board = with_dice(dc.parse(position, rules=rules), roll)
        is_possible = is_fair(board) and (rules.king_capture_wins or not is_king_taken(board))
        if is_possible and any_position:
            yield from (board, dc.mirror(board))
        elif is_possible and are_targets_played(board):
            yield from map(with_possible_counters, (board, dc.mirror(board)))
