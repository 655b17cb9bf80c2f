"""The boundary with a house rule: it is asked here, and what it answers is checked."""

from collections.abc import Callable, Iterable, Mapping
from contextvars import ContextVar
from dataclasses import dataclass
from functools import partial
from typing import Any, Protocol, TypeVar

from dicechess.errors import FaultyRule, ParseError
from dicechess.model.amendment import Amendment
from dicechess.model.board import layout_of
from dicechess.model.dice import NO_DICE, Die, Roll
from dicechess.model.layout import Changes, Layout
from dicechess.model.move import Move, Moves
from dicechess.model.piece import LETTERS, Color, Piece
from dicechess.model.rule_set import Rules
from dicechess.rules.rolling import faces_under
from dicechess.support.caches import cached
from dicechess.support.text import bounded_list, printable, quoted
from dicechess.support.values import converted, read_or_none
from dicechess.vectors import Position

T = TypeVar("T")
MAY_READ = "a rule's board has the pieces, .side, the rights and the targets, but no dice or clocks"


class MarkedRule(Amendment, Protocol):
    """What is read of a `HouseRule`."""

    @property
    def mark(self) -> str: ...
    @property
    def sentence(self) -> str: ...
    def __call__(self, board: object, *given: object) -> Any: ...


_running = ContextVar[tuple[MarkedRule, ...]]("running", default=())


def marked(rules: Rules, *marks: str) -> list[MarkedRule]:
    """The house rules with one of these marks, in order."""
    house: Any = rules.house
    return [rule for rule in house if rule.mark in marks] if house else []


def fault(rule: MarkedRule, board: Layout, what: str) -> FaultyRule:
    return FaultyRule(printable(f"the house rule {rule.name} {what}, on {board!r}"))


@dataclass(frozen=True, repr=False)
class Numbered(Layout):
    """Only a rule that throws may read the move number."""

    move_number: int = 1


def _asked(rule: MarkedRule, read: Callable[[Any], T], board: Layout, *given: object) -> T:
    if rule in _running.get():
        raise fault(rule, board, "would call itself")
    mark = _running.set((*_running.get(), rule))
    try:
        return read(rule(board, *given))
    except FaultyRule:
        raise
    except Exception as error:
        told = f"raised {type(error).__name__}: {error}"
        if isinstance(error, AttributeError) and isinstance(error.obj, Layout):
            told = f"read board.{error.name}, but {MAY_READ}"
        raise fault(rule, board, told) from error
    finally:
        _running.reset(mark)


def _items(answer: object) -> list[Any]:
    if isinstance(answer, str | Position | Move) or not isinstance(answer, Iterable):
        raise TypeError(f"it returned {quoted(answer)}, which is no list")
    return bounded_list(answer, "answer")


def says(rule: MarkedRule, layout: Layout, *given: object) -> bool:
    return _asked(rule, bool, layout_of(layout), *given)


def has_won(rule: MarkedRule, layout: Layout, color: Color) -> bool:
    def read(answer: object) -> bool:
        if answer == 0.5 or (answer and type(answer) is str):
            raise fault(rule, layout, f"returned {answer!r}, not true or false: see house.draws")
        return answer is color if isinstance(answer, Color) else bool(answer)

    return _asked(rule, read, layout := layout_of(layout), color)


def kept_by(rule: MarkedRule, layout: Layout, moves: Moves) -> Moves:
    """The moves on offer that a rule keeps. It can add none."""
    layout = layout_of(layout)
    if rule.mark == "allows" or not moves:
        return tuple(move for move in moves if _asked(rule, bool, layout, move))
    kept = _asked(
        rule, lambda answer: {converted(Move, each) for each in _items(answer)}, layout, moves
    )
    if strange := kept.difference(moves):
        raise fault(rule, layout, f"returned {min(strange, key=str)}, which is no move on offer")
    return tuple(filter(kept.__contains__, moves))


def targets_added_by(rule: MarkedRule, layout: Layout, origin: Position) -> list[Position]:
    def read(answer: object) -> list[Position]:
        return [converted(Position, each) for each in _items(answer or ()) if each is not None]

    return _asked(rule, read, layout_of(layout), origin)


def changes_by(rule: MarkedRule, layout: Layout, move: Move) -> Changes:
    return _asked(rule, lambda answer: as_changes(answer or {}), layout_of(layout), move)


def as_changes(given: object) -> Changes:
    if not isinstance(given, Mapping):
        example = {"e4": "Q", "d1": None}
        raise ParseError("changes", f"{quoted(given)} is not a dict like {example}")
    shown = {at: None if each in ("", ".") else each for at, each in given.items()}
    return {
        converted(Position, at): None if one is None else converted(Piece, one)
        for at, one in shown.items()
    }


@cached
def _dice_in(text: str) -> Roll:
    """Text may show more dice than any roll has. They are read, and then found not to pay."""
    return read_or_none(partial(converted, Roll), text) or Roll([*text])


def dice_asked_by(rule: MarkedRule, layout: Layout, move: Move, dice: Roll, usual: Roll) -> Roll:
    def read(answer: object) -> Roll:
        is_text = answer and isinstance(answer, str | int)
        return _dice_in(str(answer)) if is_text else converted(Roll, answer or NO_DICE)

    return _asked(rule, read, layout_of(layout), move, dice, usual)


@cached
def _die_of(faces: str) -> Die:
    return faces_under(Rules(faces=faces))


def dice_thrown_by(rule: MarkedRule, board: Numbered, dice: tuple[Die, ...]) -> tuple[Die, ...]:
    def read(answer: object) -> tuple[Die, ...]:
        return tuple(map(_die_of, _items(answer)))

    thrown = _asked(
        rule, read, board, tuple("".join(map(LETTERS.__getitem__, die)) for die in dice)
    )
    if not 1 <= len(thrown) <= board.rules.dice:
        raise fault(rule, board, f"returned {len(thrown)} dice, and not 1 to {board.rules.dice}")
    return thrown
