"""The boundary with a house rule: it is asked here, and what it answers is checked."""

from collections.abc import Callable, Iterable, Mapping
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, TypeVar

from dicechess.errors import FaultyRule, ParseError
from dicechess.state.layout import Layout, layout_of
from dicechess.state.move import Move, Moves
from dicechess.support.tidy import limited, quoted
from dicechess.support.values import real
from dicechess.terms.dice import Die, die_of, faces_of
from dicechess.terms.house_rule import HouseRule, Mark
from dicechess.terms.piece import Color, Piece
from dicechess.terms.rules import marked
from dicechess.vectors import Position, as_square

T = TypeVar("T")
Changes = dict[Position, Piece | None]
MAY_READ = "a rule's board has the pieces, .side, the rights and the targets, but no dice or clocks"
_running = ContextVar[tuple[HouseRule, ...]]("running", default=())


@dataclass(frozen=True, repr=False)
class Numbered(Layout):
    """Only a rule that throws may read the move number."""

    move_number: int = 1


def _asked(rule: HouseRule, read: Callable[[Any], T], board: Layout, *given: object) -> T:
    if rule in _running.get():
        raise rule.fault(board, "would call itself")
    mark = _running.set((*_running.get(), rule))
    try:
        return read(rule(board, *given))
    except FaultyRule:
        raise
    except Exception as error:
        told = f"raised {type(error).__name__}: {error}"
        if isinstance(error, AttributeError) and isinstance(error.obj, Layout):
            told = f"read board.{error.name}, but {MAY_READ}"
        raise rule.fault(board, told) from error
    finally:
        _running.reset(mark)


def _items(answer: object) -> list[Any]:
    if isinstance(answer, str | Position | Move) or not isinstance(answer, Iterable):
        raise TypeError(f"it returned {quoted(answer)}, which is no list")
    return limited(answer, "answer")


def first_that_says(layout: Layout, mark: Mark, *given: object) -> str | None:
    rules = marked(layout.rules, mark)
    return next((one.name for one in rules if _asked(one, bool, layout_of(layout), *given)), None)


def has_won(rule: HouseRule, layout: Layout, color: Color) -> bool:
    def read(answer: object) -> bool:
        if answer == 0.5 or (answer and type(answer) is str):
            raise rule.fault(layout, f"returned {answer!r}, not true or false: see house.draws")
        return answer is color if isinstance(answer, Color) else bool(answer)

    return _asked(rule, read, layout := layout_of(layout), color)


def kept_by(rule: HouseRule, layout: Layout, moves: Moves) -> Moves:
    """A house rule that restricts keeps some of the moves on offer, and can add none."""
    layout = layout_of(layout)
    if rule.hook == "allows" or not moves:
        return tuple(move for move in moves if _asked(rule, bool, layout, move))
    kept = _asked(rule, lambda answer: {real(Move, each) for each in _items(answer)}, layout, moves)
    if strange := kept.difference(moves):
        raise rule.fault(layout, f"returned {min(strange, key=str)}, which is no move on offer")
    return tuple(filter(kept.__contains__, moves))


def targets_added_by(rule: HouseRule, layout: Layout, origin: Position) -> list[Position]:
    def read(answer: object) -> list[Position]:
        return [as_square(each) for each in _items(answer or ()) if each is not None]

    return _asked(rule, read, layout_of(layout), origin)


def changes_by(rule: HouseRule, layout: Layout, move: Move) -> Changes:
    return _asked(rule, lambda answer: as_changes(answer or {}), layout_of(layout), move)


def as_changes(given: object) -> Changes:
    if not isinstance(given, Mapping):
        example = {"e4": "Q", "d1": None}
        raise ParseError("changes", f"{quoted(given)} is not a dict like {example}")
    shown = {at: None if each in ("", ".") else each for at, each in given.items()}
    return {as_square(at): None if one is None else real(Piece, one) for at, one in shown.items()}


def dice_thrown_by(rule: HouseRule, board: Numbered, dice: tuple[Die, ...]) -> tuple[Die, ...]:
    def read(answer: object) -> tuple[Die, ...]:
        return tuple(map(die_of, _items(answer)))

    thrown = _asked(rule, read, board, tuple(map(faces_of, dice)))
    if not 1 <= len(thrown) <= board.rules.dice:
        raise rule.fault(board, f"returned {len(thrown)} dice, and not 1 to {board.rules.dice}")
    return thrown
