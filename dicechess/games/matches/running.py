"""Many games between two players."""

import time
import warnings
from collections.abc import Callable, Container, Generator, Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import partial
from itertools import cycle, islice
from random import Random
from typing import Any, cast

import dicechess as dc
from dicechess.games.game import Game
from dicechess.games.matches.playing import TIMEOUT, PlayedOut, Player, as_player, play_out
from dicechess.games.matches.scores import Match, Pairs, Result, tally
from dicechess.games.matches.sprt import as_hypotheses, sprt
from dicechess.games.players import computer, name_of, quick_player
from dicechess.games.throwing import start_for
from dicechess.house.answers import marked
from dicechess.notation.arguments import RulesLike, as_board, as_rules
from dicechess.notation.rule_sets import rules_text
from dicechess.rules.rolling import awaits_roll
from dicechess.search.choice import with_house_rule_cache
from dicechess.support.by_value import ByValue
from dicechess.support.text import join_with_or, quoted
from dicechess.support.values import (
    LARGEST,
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
MOST_OPENINGS = 10**6
MOST_REPEATS = 100  # pairs in a row, beyond the openings; then no more would tell a test anything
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
    sprt: tuple[float, float] | str | None = None
    openings: Iterable[dc.Board | str] | None = None

    def __post_init__(self) -> None:
        is_timed = self.seconds is not None and positive(self.seconds, "seconds")
        count = None if is_timed or self.sprt is not None else USUAL_COUNT
        count = count if self.count is None else positive(whole(self.count, "count", 1), "count")
        given = _given_starts(self.start, self.openings, count)
        rules = as_rules(self.rules or getattr(next(iter(given), None), "rules", dc.DICE))
        starts = tuple(_under(rules, each) for each in given)
        if self.openings is not None and (ended := next(filter(dc.outcome, starts), None)):
            raise dc.ParseError("openings", f"the game is over in {dc.dfen(ended)}")
        vars(self).update(
            one=as_player(self.one),
            other=as_player(self.other),
            count=count,
            seed=whole(self.seed, "seed"),
            start=None,
            openings=starts or None,
            rules=rules,
            sprt=None if self.sprt is None else as_hypotheses(self.sprt),
        )

    @property
    def rules_text(self) -> str:
        return rules_text(as_rules(self.rules))

    @property
    def is_self_play(self) -> bool:
        """A sequential test plays pairs, whoever the players are."""
        return self.one == self.other and not self.sprt

    def tally(self, found: Sequence[Result]) -> Match:
        return tally(found, self.is_self_play, self.rules_text, cast(Any, self.sprt))


def _given_starts(start: object, openings: Any, count: int | None) -> list[Any]:
    """The one start, or as many of the openings as can be played; or none."""
    if openings is None:
        return [start] if start else []
    if start:
        raise dc.DiceChessError("give a start or openings, not both")
    if isinstance(openings, str) or not isinstance(openings, Iterable):
        raise dc.ParseError("openings", f"{quoted(openings)} is not a list of boards")
    found = list(islice(openings, min(count or LARGEST, MOST_OPENINGS + 1)))
    if len(found) > MOST_OPENINGS:
        raise dc.LimitError("openings", f"more than the limit of {MOST_OPENINGS:,}")
    if not found:
        raise dc.ParseError("openings", "there is none")
    return found


def _under(rules: dc.Rules, start: dc.Board | str) -> dc.Board:
    board = dc.parse(start, rules=rules) if isinstance(start, str) else as_board(start)
    return board if board.rules == rules else dc.edit(board, rules=rules)


@called_with(MatchOptions)
def match(options: MatchOptions) -> Match:
    """`count` games, or as many as `seconds` allow. `one` is White in every other, from the first.

    With `sprt`, it stops when a sequential test accepts one of two differences in Elo.

    A player is a function or a command. Two different ones play each start and its dice twice.
    With `forfeit`, an illegal turn, an error or no reply loses that game, and the first of each
    kind gets a warning.
    """
    found = results(options, partial(warnings.warn, stacklevel=4))
    is_watched = options.on_progress is not ignore_progress  # by the user's code
    played = list(found) if is_watched else with_house_rule_cache(list)(found)
    return options.tally([result for result, _ in played])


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

    A failure that is `fatal` ends the match, if its bot has never replied.
    """
    began = time.monotonic()
    rng = Random(options.seed if options.seed >= 0 else str(options.seed))  # it would drop the sign
    size = 1 if options.is_self_play else 2
    openings: Any = options.openings or [None]
    trials = ((rng.randrange(10**9), start) for start in cycle(openings))
    pairs = Pairs()
    pair: list[Result] = []
    heard = set[str]()
    told = set[object]()
    goals = marked(as_rules(options.rules), "wins")
    if goals and any(each in (computer, quick_player) for each in (options.one, options.other)):
        how = "games.player makes one that does"
        names = join_with_or(each.name for each in goals)
        tell(f"the built-in players do not aim at {names}: {how}")
    with workers(options.jobs, options.scheduler) as executor:
        work = partial(_played, _packed(options) if executor else options, keep)
        units = enumerate(islice((each for each in trials for _ in range(size)), options.count), 1)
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
            is_timed = options.seconds and not options.count
            options.on_progress(elapsed if is_timed else number, options.count or options.seconds)
            pair = [*pair[-1:], result]
            if options.sprt and number % size == 0:
                pairs.add(pair)
                is_stuck = pairs.repeats_in_a_row >= MOST_REPEATS + len(openings)
                if is_stuck or sprt(pairs.scores, cast(Any, options.sprt)).accepted:
                    return
            if options.seconds and elapsed > options.seconds and number % size == 0:
                return


def _packed(options: MatchOptions) -> MatchOptions:
    one, other = (
        ByValue(each, f"the player {name_of(each)}") for each in (options.one, options.other)
    )
    return changed(options, one=one, other=other, on_progress=ignore_progress, openings=None)


def _played(
    options: MatchOptions, keep: bool, numbered: tuple[int, tuple[int, dc.Board | None]]
) -> tuple[Result, PlayedOut]:
    number, (seed, opening) = numbered
    first = dc.WHITE if number % 2 else dc.BLACK
    players = {first: options.one, first.other: options.other}
    start = opening or start_for(as_rules(options.rules), seed)
    name = f"game {number} (seed {seed})"
    played = play_out(players, start, seed, name, options.timeout, options.forfeit)
    game = played.game
    outcome = game.outcome or dc.Outcome(None, "no-moves")
    is_luck = any(awaits_roll(board) and len(dc.chances(board)) > 1 for board in game.boards[:-1])
    script = None if is_luck else f"{start!r} {game.turns} {outcome}"
    result = Result(seed, first, outcome, len(game), script, game.turns.count(()))
    return result, played if keep else played._replace(game=game[:0])
