"""All rolls, and all orders of the same moves, meet the same layouts. Ask about each only once."""

from functools import wraps
from typing import Any

from dicechess.layout import Layout
from dicechess.shortcuts.memories.arguments import lasting
from dicechess.shortcuts.memories.facts import Facts, facts_of
from dicechess.shortcuts.swapping import Function, SpeedUp

MOST_LAYOUTS = 10_000
Answers = dict[tuple[Any, ...], Any]  # by the function and its other arguments

_by_facts: dict[Facts, Answers] = {}
_by_identity: dict[int, tuple[Answers, Layout]] = {}  # it keeps each layout, and so its id, alive


def _answers_about(layout: Layout) -> Answers:
    if id(layout) not in _by_identity:
        if len(_by_identity) >= MOST_LAYOUTS:
            _by_identity.clear()
            _by_facts.clear()
        _by_identity[id(layout)] = _by_facts.setdefault(facts_of(layout), {}), layout
    return _by_identity[id(layout)][0]


def by_layout(plain: Function, place: int = 0) -> SpeedUp:
    """The argument at `place` is a layout. A board holds more, and so is not looked up."""

    @wraps(plain)
    def recalled(*given: Any, **named: Any) -> Any:
        if named or type(given[place]) is not Layout:
            return plain(*given, **named)
        answers, key = _answers_about(given[place]), (plain, *given[:place], *given[place + 1 :])
        try:
            return answers[key]
        except KeyError:
            return answers.setdefault(key, lasting(plain(*given)))
        except TypeError:  # an argument, such as a list, has no hash
            return plain(*given)

    return SpeedUp(plain, recalled)
