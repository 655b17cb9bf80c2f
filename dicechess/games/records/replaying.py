"""Check recorded games against the rules."""

import io
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

import dicechess as dc
from dicechess.evaluation import SIGNS
from dicechess.games.game import (
    EARLY_ENDINGS,
    Game,
    extended,
    final_outcome,
    next_to_play,
    with_ending,
)
from dicechess.games.history import Comment
from dicechess.games.records.files import games_in
from dicechess.games.records.json_games import Record, RecordedTurn, Stored
from dicechess.games.records.sheets import read_sheet
from dicechess.games.records.splitting import sheets_in
from dicechess.games.records.tokens import MAX_SHEET
from dicechess.house.answers import marked
from dicechess.model.layout import Squares
from dicechess.notation.arguments import RulesLike, as_choice, as_turn
from dicechess.notation.dfen import FIELD_NAMES, FIELDS, fields_of
from dicechess.notation.targets import usable_targets
from dicechess.notation.turns import parse_names
from dicechess.rules.victory import is_king_taken, is_over
from dicechess.search.choice import with_house_rule_cache
from dicechess.support.text import printable
from dicechess.system.reading import PathName, at, file_name

# The terminations that a board can decide, and what it must then show.
DECIDED = {
    "king_captured": "king-capture",
    "king_capture": "king-capture",
    **dict.fromkeys(["draw_clock", "draw_fifty_moves", "fifty_move"], "clock"),
    **{reason: reason for reason in ("king-capture", "clock", "checkmate", "stalemate")},
}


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
    note: str | None = field(default=None, repr=False)

    def __str__(self) -> str:
        place = f"{printable(self.file)}, game {self.game}"
        if not (fault := self.fault):
            return printable(self.error) if self.error else f"{place}: legal"
        place += "" if fault.turn is None else f", turn {fault.turn}"
        position = f"{fault.board}\nDFEN {dc.dfen(fault.board)}"
        return f"{place}: {fault.rule}: {printable(fault.sentence)}\n{position}"


Judged = tuple[Replayed, Game | dc.DiceChessError]


def judged(path: PathName, rules: RulesLike | None, ignore: Iterable[str]) -> Iterator[Judged]:
    rule_set = as_choice(rules)
    name = file_name(path)
    fields = parse_names(ignore, FIELD_NAMES, "ignore")
    for number, found in enumerate(games_in(path), 1):
        place = f"{name}, game {number}"
        try:
            if isinstance(found, dc.ParseError):
                raise found
            with at(place):
                game = game_of(record := found.record(rule_set), fields)
        except dc.ParseError as error:
            yield Replayed(name, number, error=str(error)), error
            continue
        note = record.note and f"{place}: {record.note}"
        if isinstance(game, Fault):
            told = f"{place}, turn {game.turn}: {game.rule}: {game.sentence}"
            yield Replayed(name, number, game, note=note), dc.IllegalMove(game.rule, told)
        else:
            yield Replayed(name, number, note=note), game


def replay(
    path: PathName, *, rules: RulesLike | None = None, ignore: Iterable[str] = ()
) -> Iterator[Replayed]:
    """The verdict on each game of a file, lazily. One bad game does not stop the rest."""
    return (verdict for verdict, _ in judged(path, rules, ignore))


def read(
    path: PathName, *, rules: RulesLike | None = None, ignore: Iterable[str] = ()
) -> Iterator[Game]:
    """Each game of a file, lazily. One that is malformed or wrong raises, and says where."""
    for verdict, game in judged(path, rules, ignore):
        if verdict.note:
            warnings.warn(verdict.note, stacklevel=2)
        if not isinstance(game, Game):
            raise game
        yield game


def parse(text: str, *, rules: RulesLike | None = None) -> Game:
    """The game of a score sheet. `rules` outranks its tags.

    >>> len(parse("1. (PBQ) e4 Qh5 Bc4 (QQQ) pass"))
    2
    """
    if not isinstance(text, str) or len(text) > MAX_SHEET:
        error = dc.LimitError if isinstance(text, str) else dc.ParseError
        raise error("score sheet", "expected text, within the limit of 1 MiB")
    sheet, *others = list(sheets_in(enumerate(io.StringIO(text, None), 1))) or [[]]
    if others:
        why = f"another game begins on line {others[0][0].line}: games.read takes a file of several"
        raise dc.ParseError("score sheet", why)
    record = read_sheet(sheet, as_choice(rules))
    if record.note:
        warnings.warn(record.note, stacklevel=2)
    if isinstance(game := game_of(record), Game):
        return game
    if game.rule == "result":
        raise dc.ParseError("result", game.sentence)
    raise dc.IllegalMove(game.rule, f"Turn {game.turn}: {game.sentence}")


@with_house_rule_cache
def game_of(record: Record, ignore: frozenset[str] = frozenset()) -> Game | Fault:
    """The game that a record tells, or the first thing that is wrong with it."""
    game = Game(record.start, tags=record.tags, comments=record.comments, _source=record.source)
    for turn in record.turns:
        may_stop = turn is record.turns[-1] and record.termination in EARLY_ENDINGS
        with at(f"turn {turn.number}"):
            longer = _with_turn(game, turn, may_stop, ignore)
        if isinstance(longer, Fault):
            return longer
        game = longer
    if wrong := _wrong_result(record, game.board):
        return Fault(record.turns[-1].number if record.turns else None, game.board, "result", wrong)
    game = with_ending(game, record.result, word := record.termination)
    is_reason = record.source or game.termination or _claim(word or "", game.start.rules)
    if word and not is_reason:
        # The word after a sheet's result was no reason for it, so it is a comment.
        comment = Comment(len(game), len(record.turns[-1].moves) if record.turns else 0, word)
        return replace(game, comments=(*game.comments, comment))
    return game


def _with_turn(
    game: Game, turn: RecordedTurn, may_stop: bool, ignore: frozenset[str]
) -> Game | Fault:
    board = game.board
    try:
        ready = next_to_play(game, turn.dice)
        if turn.side and turn.side is not board.side:
            sentence = f"The record gives this turn to {turn.side.title()}."
            return Fault(turn.number, board, "side-to-move", sentence)
        if wrong := _wrong_field(board, turn.before, ignore):
            return Fault(turn.number, board, "stored-position", f"Before the turn: {wrong}")
        board = ready
        moves = as_turn(board, turn.moves) if turn.moves else dc.Turn()
        game = extended(game, board, moves, may_stop=may_stop)
    except dc.IllegalMove as error:
        return Fault(turn.number, board, error.rule, str(error))
    # Tools differ on who is to move in a game that has stopped.
    has_stopped = game.board.side is board.side or is_over(game.board) or (may_stop and not moves)
    stored = turn.after._replace(fields=1) if turn.after and has_stopped else turn.after
    wrong = _wrong_field(game.board, stored, ignore)
    return Fault(turn.number, game.board, "stored-position", wrong) if wrong else game


def _wrong_field(board: dc.Board, stored: Stored | None, ignore: frozenset[str]) -> str | None:
    if not stored:
        return None
    if stored.board.targets != board.targets and usable_targets(board) <= stored.board.targets:
        board = replace(board, targets=Squares(board.targets & stored.board.targets))
    right = fields_of(dc.dfen(board))
    given = fields_of(dc.dfen(stored.board))
    compared = (name for name in FIELDS[: stored.fields] if name not in ignore)
    wrong = next((name for name in compared if right[name] != given[name]), None)
    return wrong and f"The stored field '{wrong}' is {given[wrong]}, and should be {right[wrong]}."


def _claim(termination: str, rules: dc.Rules) -> str | None:
    """The reason that the board must show for it, if a board can decide it."""
    claims = DECIDED | {goal.name.lower(): goal.name for goal in marked(rules, "wins", "draws")}
    return claims.get(termination.lower())


def _wrong_result(record: Record, board: dc.Board) -> str | None:
    outcome = dc.outcome(board)
    termination = record.termination or ""
    claim = _claim(termination, board.rules)
    reason = outcome and outcome.reason
    if claim == "king-capture" and not is_king_taken(board):
        return f"The record ends in {termination}, but both kings stand."
    is_open = claim == "clock" and not (record.knows_clock or outcome)
    if claim and claim != reason and not is_open:
        shown = f"the game ended otherwise: {outcome}" if outcome else "the game goes on"
        return f"The record ends in {termination}, but {shown}."
    if termination in EARLY_ENDINGS and reason not in (None, "clock"):
        return f"The record ends in {termination}, but the game ended otherwise: {outcome}."
    if record.result is None:
        return None
    if not claim:
        outcome = final_outcome(board)
    if outcome and record.result != SIGNS[outcome.winner]:
        return f"The result is {record.result}, but the game ended otherwise: {outcome}."
    allowed = (0,) if is_open else EARLY_ENDINGS.get(termination, (1, 0, -1))
    if not outcome and record.result not in allowed:
        return f"The result {record.result} does not go with {termination}."
    return None
