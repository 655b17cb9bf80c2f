"""A game as a value."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import accumulate
from typing import Any, overload

from pyrsistent import PVector, pvector

import dicechess as dc
from dicechess.evaluation import SIGNS
from dicechess.games.history import Comment, Played, Tags, as_tags
from dicechess.games.sheet_text import RESULTS, sheet_lines, turn_text
from dicechess.model.board import is_begun, with_dice
from dicechess.model.dice import DiceLike
from dicechess.model.move import TurnLike
from dicechess.model.rule_names import Rule
from dicechess.notation.arguments import as_board, as_dice, as_turn
from dicechess.pictures.drawing import draw
from dicechess.pictures.pages import viewer
from dicechess.rules.rolling import awaits_roll, can_be_thrown, dice_to_throw
from dicechess.rules.victory import is_over
from dicechess.support.lazy import first_few
from dicechess.support.text import printable, with_count
from dicechess.support.values import changed
from dicechess.turns import play, step

# The results that each way of stopping early allows.
EARLY_ENDINGS = {"timeout": (1, 0, -1), "resign": (1, -1), "draw_agreement": (0,)}
TURN_LIMIT = "turn-limit"


@dataclass(frozen=True, repr=False)
class Game:
    """A start and some turns. Get one from `new`, `add`, `parse`, `read` or `playout`.

    `result` and `termination` say how a game ended that its board does not decide. What
    else its file said is kept, but is no part of its equality.
    """

    start: dc.Board
    history: PVector[Played] = field(default_factory=pvector)
    result: int | None = None
    termination: str | None = None
    tags: Tags = field(default=as_tags(None), compare=False)
    comments: tuple[Comment, ...] = field(default=(), compare=False)
    _source: Mapping[str, Any] | None = field(default=None, compare=False)  # the JSON that was read

    @property
    def board(self) -> dc.Board:
        return self.history[-1].after if self.history else self.start

    @property
    def boards(self) -> tuple[dc.Board, ...]:
        """The start, and then the board after each turn."""
        return (self.start, *(each.after for each in self.history))

    @property
    def turns(self) -> tuple[dc.Turn, ...]:
        return tuple(self)

    @property
    def rolls(self) -> tuple[dc.Roll, ...]:
        return tuple(each.rolled.dice for each in self.history)

    @property
    def outcome(self) -> dc.Outcome | None:
        if self.result is None:
            return dc.outcome(self.board)
        winner = next(color for color, score in SIGNS.items() if score == self.result)
        return dc.Outcome(winner, self.termination or "recorded")

    def __len__(self) -> int:
        return len(self.history)

    def __iter__(self) -> Iterator[dc.Turn]:
        return (each.turn for each in self.history)

    @overload
    def __getitem__(self, index: int) -> dc.Turn: ...
    @overload
    def __getitem__(self, index: slice) -> "Game": ...
    def __getitem__(self, index: int | slice) -> "Game | dc.Turn":
        """A turn; or, for a slice, the game of those turns."""
        if not isinstance(index, slice):
            return self.history[index].turn
        first, end, stride = index.indices(len(self))
        if stride != 1:
            raise dc.DiceChessError("a part of a game cannot skip turns")
        start = self.history[first - 1].after if first else self.start
        part = replace(self, start=start, history=self.history[first:end])
        turns_kept = range(first + 1 if first else 0, end + 1)
        kept = (each for each in self.comments if each.turn in turns_kept)
        part = replace(part, comments=tuple(each._replace(turn=each.turn - first) for each in kept))
        if source := self._source:
            ending = {} if end == len(self) else {"result": None, "termination": None}
            turns = (source["turns"] or [])[first:end]
            part = replace(part, _source={**source, **ending, "turns": turns})
        return part if end == len(self) else retagged(replace(part, result=None, termination=None))

    def __reduce__(self) -> tuple[object, ...]:
        said = self.result, self.termination, self.tags, self.comments, self._source
        return _restored, (self.start, tuple(self.history), *said)

    def __str__(self) -> str:
        """Its score sheet."""
        return "\n".join(map(printable, sheet_of(self).split("\n")))

    def __repr__(self) -> str:
        state = self.outcome or f"{self.board.side.title()} to move"
        return f"<Game of {with_count(len(self), 'turn')}: {state}>"

    def _repr_html_(self) -> str:
        frames = [("The start", draw(self.start))] + [
            (f"Turn {n}: {each.rolled.side.title()} {turn_text(each)}", draw(each.after, each.turn))
            for n, each in enumerate(self.history, 1)
        ]
        return viewer(frames, repr(self)[1:-1], str(self).splitlines())


def sheet_of(game: Game) -> str:
    lines = sheet_lines(game.start, list(game.history), game.tags, game.comments)
    if (outcome := game.outcome) or game.termination:
        reason = outcome.reason if outcome and game.result is None else game.termination
        lines.append(f"{marker_of(game)} {{{reason}}}" if reason else marker_of(game))
    return "\n".join(lines)


def _restored(start: dc.Board, history: tuple[Played, ...], *said: Any) -> Game:
    return Game(start, pvector(history), *said)


def new(board: dc.Board = dc.START, *, tags: Mapping[str, str] | None = None) -> Game:
    """A game that starts at `board`."""
    if is_begun(as_board(board)):
        raise dc.DiceChessError("a game starts at the start of a turn, not in the middle of one")
    return Game(_thrown(board), tags=as_tags(tags))


def as_game(game: object) -> Game:
    if not isinstance(game, Game):
        raise dc.ParseError("game", f"a {type(game).__name__} is not a Game: games.new makes one")
    return game


def final_outcome(board: dc.Board) -> dc.Outcome | None:
    """The result that stops a game, if any.

    In chess the draw by the clock must be claimed, so a game may go on past it.
    """
    outcome = dc.outcome(board)
    return None if outcome and outcome.reason == "clock" and not board.rules.dice else outcome


def next_to_play(game: Game, dice: DiceLike | None) -> dc.Board:
    """The board on which the next turn is played. With no `dice`, it keeps those that it has."""
    board = as_game(game).board
    if final_outcome(board) or game.result is not None or game.termination:
        ending = game.outcome or game.termination
        raise dc.IllegalMove(Rule.GAME_OVER, f"The game has ended: {ending}.")
    if dice is None or (isinstance(dice, str | tuple | list) and not dice):
        return _thrown(board)
    roll = as_dice(board.rules, dice)
    if len(roll) < (count := len(dice_to_throw(board))) and roll != board.dice:
        raise dc.ParseError("dice", f"expected {count} of them, not {len(roll)}")
    return _thrown(with_dice(board, roll))


def _thrown(board: dc.Board) -> dc.Board:
    """`board`, if its dice can be thrown. A board takes any dice, but a game does not."""
    if not can_be_thrown(board, board.dice):
        why = f"{board.dice} cannot be thrown here. What can{first_few(dc.chances(board), 12)}."
        raise dc.IllegalMove(Rule.NO_SUCH_ROLL, why)
    return board


def add(game: Game, dice: DiceLike | None, turn: TurnLike) -> Game:
    """`game` with one more turn, which must be legal.

    >>> add(new(dc.START), "PBQ", "e4 Qh5 Bc4").turns
    (dc.parse_turn('e2e4,d1h5,f1c4'),)
    """
    board = next_to_play(game, dice)
    return extended(game, board, as_turn(board, turn))


def extended(game: Game, board: dc.Board, turn: dc.Turn, *, may_stop: bool = False) -> Game:
    """The last turn of a game that ends early `may_stop` anywhere along a legal one."""
    stops = may_stop and is_unfinished(board, turn)
    after = reduce(step, turn, board) if stops else play(board, turn)
    return with_played(game, board, turn, after)


def with_played(game: Game, board: dc.Board, turn: dc.Turn, after: dc.Board) -> Game:
    """`game` with a turn that is known to be legal."""
    longer = changed(game, history=game.history.append(Played(board, turn, after)))
    is_tag_true = "Result" in game.tags and game.tags["Result"] == marker_of(game)
    return retagged(longer) if is_tag_true else longer


def is_unfinished(board: dc.Board, moves: dc.Turn) -> bool:
    """Whether `moves` begin a legal turn and stop short of its end."""
    try:
        boards = list(accumulate(moves, step, initial=board))
    except dc.IllegalMove:
        return False
    if not moves:
        return not awaits_roll(board) and bool(dc.legal_moves(board))
    return all(map(is_begun, boards[1:])) and not is_over(boards[-1])


def with_ending(game: Game, result: int | None, termination: str | None) -> Game:
    """`game` with the end that a record gives it, unless its board has decided that already."""
    is_claimed = result == 0 and termination not in EARLY_ENDINGS and dc.outcome(game.board)
    is_open = result is None and termination not in EARLY_ENDINGS
    if final_outcome(game.board) or is_claimed or is_open:
        return game
    reason = re.sub(r"\W", "_", termination.lower()) if termination else None
    reason = TURN_LIMIT if reason == "turn_limit" else reason
    return retagged(replace(game, result=result, termination=reason))


def marker_of(game: Game) -> str:
    return RESULTS[SIGNS[game.outcome.winner] if game.outcome else None]


def retagged(game: Game) -> Game:
    """`game` with its tag `Result` brought up to date."""
    if game.tags.get("Result") not in RESULTS.values():
        return game
    return replace(game, tags=as_tags({**game.tags, "Result": marker_of(game)}))
