"""`replay`: check recorded games against the rules."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from itertools import accumulate

import dicechess as dc
from dicechess.board import with_dice
from dicechess.disk.reading import Path, name_of
from dicechess.facade.arguments import as_rules
from dicechess.games.gamefiles import games_in
from dicechess.games.records import Record, RecordedTurn, at, read_record
from dicechess.layout import is_over
from dicechess.rules import Rule
from dicechess.text.dfen import FIELDS, fields_of
from dicechess.text.tidy import printable

# The results that each way of stopping early allows.
EARLY_ENDINGS = {"timeout": (1, 0, -1), "resign": (1, -1), "draw_agreement": (0,)}
SCORES = {dc.WHITE: 1, None: 0, dc.BLACK: -1}


@dataclass(frozen=True)
class Fault:
    """The first thing that is wrong with a game, and the board at that moment."""

    turn: int | None
    board: dc.Board
    rule: str
    sentence: str


@dataclass(frozen=True)
class Replayed:
    """One game: legal, wrong (it has a `fault`) or malformed (it has an `error`)."""

    file: str
    game: int
    fault: Fault | None = None
    error: str | None = None

    def __str__(self) -> str:
        place = f"{printable(self.file)}, game {self.game}"
        if not (fault := self.fault):
            return printable(self.error) if self.error else f"{place}: legal"
        place += "" if fault.turn is None else f", turn {fault.turn}"
        position = f"{fault.board}\nDFEN {dc.dfen(fault.board)}"
        return f"{place}: {fault.rule}: {printable(fault.sentence)}\n{position}"


def replay(path: Path, *, rules: dc.Rules | str | None = None) -> Iterator[Replayed]:
    """The verdict on each game of a file, lazily. One bad game does not stop the rest."""
    name, rule_set = name_of(path), as_rules(rules) if rules else None
    for number, game in enumerate(games_in(path), 1):
        try:
            if isinstance(game, dc.ParseError):
                raise game
            with at(f"{name}, game {number}"):
                record = read_record(game, rule_set)
        except dc.ParseError as error:
            yield Replayed(name, number, error=str(error))
        else:
            yield Replayed(name, number, fault=first_fault(record))


def first_fault(record: Record) -> Fault | None:
    board = record.start
    for turn in record.turns:
        may_stop = turn is record.turns[-1] and record.termination in EARLY_ENDINGS
        after = _played(board, turn, may_stop)
        if isinstance(after, Fault):
            return after
        board = after
    wrong = _wrong_result(record, board)
    last = record.turns[-1].number if record.turns else None
    return Fault(last, board, "result", wrong) if wrong else None


def _played(board: dc.Board, turn: RecordedTurn, may_stop: bool) -> dc.Board | Fault:
    if outcome := dc.outcome(board):
        return Fault(turn.number, board, Rule.GAME_OVER, f"The game has ended: {outcome}.")
    if turn.side is not board.side:
        sentence = f"The record gives this turn to {turn.side.title()}."
        return Fault(turn.number, board, "side-to-move", sentence)
    rolled = with_dice(board, turn.dice)
    stops = may_stop and _is_unfinished(rolled, turn.moves)
    try:
        after = reduce(dc.step, turn.moves, rolled) if stops else dc.play(rolled, turn.moves)
    except dc.IllegalMove as error:
        return Fault(turn.number, rolled, error.rule, str(error))
    # Tools differ on who is to move in a game that has stopped.
    has_stopped = stops or is_over(after)
    wrong = _wrong_field(after, turn, 1 if has_stopped else turn.stored_fields)
    return Fault(turn.number, after, "stored-position", wrong) if wrong else after


def _is_unfinished(rolled: dc.Board, moves: dc.Turn) -> bool:
    """Whether `moves` begin a legal turn and stop short of its end."""
    try:
        return all(each.side is rolled.side for each in accumulate(moves, dc.step, initial=rolled))
    except dc.IllegalMove:
        return False


def _wrong_field(after: dc.Board, turn: RecordedTurn, count: int) -> str | None:
    if not turn.stored:
        return None
    right, stored = fields_of(dc.dfen(after)), fields_of(dc.dfen(turn.stored))
    wrong = next((field for field in FIELDS[:count] if right[field] != stored[field]), None)
    return wrong and f"The stored field '{wrong}' is {stored[wrong]}, and should be {right[wrong]}."


def _wrong_result(record: Record, board: dc.Board) -> str | None:
    outcome, termination = dc.outcome(board), record.termination or ""
    if termination in ("king_captured", "king_capture") and not is_over(board):
        return f"The record ends in {termination}, but both kings stand."
    if record.result is None:
        return None
    if outcome and record.result != SCORES[outcome.winner]:
        return f"The result is {record.result}, but the game ended otherwise: {outcome}."
    if not outcome and record.result not in EARLY_ENDINGS.get(termination, (1, 0, -1)):
        return f"The result {record.result} does not go with {termination}."
    return None
