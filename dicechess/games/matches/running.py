"""Many games between two players."""

import time
import warnings
from collections.abc import Callable, Container, Generator, Iterator
from dataclasses import KW_ONLY, dataclass
from functools import partial
from itertools import count as numbers
from itertools import islice
from random import Random

import dicechess as dc
from dicechess.games.game import Game
from dicechess.games.matches.playing import TIMEOUT, PlayedOut, Player, as_player, play_out
from dicechess.games.matches.scores import Match, Result, tally
from dicechess.games.players import computer, name_of, quick_player
from dicechess.games.throwing import start_for
from dicechess.house.answers import marked
from dicechess.notation.arguments import RulesLike, as_board, as_rules
from dicechess.notation.rule_sets import rules_text
from dicechess.rules.rolling import awaits_roll
from dicechess.search.choice import with_house_rule_cache
from dicechess.support.by_value import ByValue
from dicechess.support.text import join_with_or
from dicechess.support.values import (
    OnProgress,
    called_with,
    changed,
    ignore_progress,
    positive,
    whole,
)
from dicechess.system.cluster import workers
from dicechess.system.executors import run_in_order
from dicechess.system.failures import EngineFailed, FailureKind

Results = Generator[tuple[Result, Game], None, None]
USUAL_COUNT = 100
NO_BOT = (FailureKind.EXIT, FailureKind.HANG)
AHEAD = 512  # games that are handed out before their turn to be counted


@dataclass(frozen=True)
class MatchOptions:
    """The arguments of `match` and `playouts`."""

    one: Player
    other: Player
    _: KW_ONLY
    count: int | None = None
    seed: int = 1
    start: dc.Board | str | None = None
    jobs: int = 1
    scheduler: str | None = None
    forfeit: bool = False
    timeout: float = TIMEOUT
    rules: RulesLike | None = None
    seconds: float | None = None
    on_progress: OnProgress = ignore_progress

    def __post_init__(self) -> None:
        is_timed = self.seconds is not None and positive(self.seconds, "seconds")
        usual = None if is_timed else USUAL_COUNT
        start = self.start
        rules = as_rules(self.rules or getattr(start, "rules", dc.DICE))
        if isinstance(start, str):
            start = dc.parse(start, rules=rules)
        if start and as_board(start).rules != rules:
            start = dc.edit(start, rules=rules)
        vars(self).update(
            one=as_player(self.one),
            other=as_player(self.other),
            count=usual if self.count is None else positive(whole(self.count, "count", 1), "count"),
            seed=whole(self.seed, "seed"),
            start=start,
            rules=rules,
        )

    @property
    def rules_text(self) -> str:
        return rules_text(as_rules(self.rules))

    @property
    def is_self_play(self) -> bool:
        return self.one == self.other


@called_with(MatchOptions)
def match(options: MatchOptions) -> Match:
    """`count` games, or as many as `seconds` allow. `one` is White in every other, from the first.

    A player is a function or a command. Two different ones play each start and its dice twice.
    With `forfeit`, an illegal turn, an error or no reply loses that game, and the first of each
    kind gets a warning.
    """
    found = results(options, partial(warnings.warn, stacklevel=4))
    played = (
        with_house_rule_cache(list)(found)
        if options.on_progress is ignore_progress
        else list(found)
    )
    return tally([result for result, _ in played], options.is_self_play, options.rules_text)


@called_with(MatchOptions)
def playouts(options: MatchOptions) -> Iterator[Game]:
    """Lazily, the games that `match` counts."""
    return (game for _, game in results(options, str, keep=True))


def results(
    options: MatchOptions,
    tell: Callable[[str], object],
    keep: bool = False,
    fatal: Container[object] = NO_BOT,
) -> Results:
    """Each game as it ends, in order. `tell` hears of each player's first forfeit of each kind.

    A mishap that is `fatal` ends the match, if its bot has never replied.
    """
    began = time.monotonic()
    rng = Random(options.seed if options.seed >= 0 else str(options.seed))  # it would drop the sign
    size = 1 if options.is_self_play else 2
    seeds = (seed for _ in numbers() for seed in [rng.randrange(10**9)] * size)
    heard = set[str]()
    told = set[object]()
    goals = marked(as_rules(options.rules), "wins")
    if goals and any(each in (computer, quick_player) for each in (options.one, options.other)):
        how = "games.player makes one that does"
        tell(
            f"the built-in players do not aim at {join_with_or(each.name for each in goals)}: {how}"
        )
    with workers(options.jobs, options.scheduler) as executor:
        work = partial(_played, _packed(options) if executor else options, keep)
        units = enumerate(islice(seeds, options.count), 1)
        found = run_in_order(executor, work, units, AHEAD)
        for number, (result, (game, forfeit, replied)) in enumerate(found, 1):
            heard |= replied
            if forfeit and forfeit.mishap in fatal and forfeit.player not in heard:
                assert forfeit.mishap
                raise EngineFailed(f"{forfeit.told}\n{forfeit.stderr}".strip(), forfeit.mishap)
            if forfeit and forfeit[:3] not in told:
                told.add(forfeit[:3])
                tell(f"forfeit: {forfeit.told}")
            yield result, game
            elapsed = time.monotonic() - began
            options.on_progress(
                number if options.count else elapsed, options.count or options.seconds
            )
            if options.seconds and elapsed > options.seconds and number % size == 0:
                return


def _packed(options: MatchOptions) -> MatchOptions:
    one, other = (
        ByValue(each, f"the player {name_of(each)}") for each in (options.one, options.other)
    )
    return changed(options, one=one, other=other, on_progress=ignore_progress)


def _played(
    options: MatchOptions, keep: bool, numbered: tuple[int, int]
) -> tuple[Result, PlayedOut]:
    number, seed = numbered
    first = dc.WHITE if number % 2 else dc.BLACK
    players = {first: options.one, first.other: options.other}
    start = as_board(options.start or start_for(as_rules(options.rules), seed))
    name = f"game {number} (seed {seed})"
    played = play_out(players, start, seed, name, options.timeout, options.forfeit)
    game = played.game
    outcome = game.outcome or dc.Outcome(None, "no-moves")
    is_luck = any(awaits_roll(board) and len(dc.chances(board)) > 1 for board in game.boards[:-1])
    script = None if is_luck else f"{start!r} {game.turns} {outcome}"
    result = Result(seed, first, outcome, len(game), script, game.turns.count(()))
    return result, played if keep else played._replace(game=game[:0])
