"""What a move changes in its side's next options: only rays that read a changed fact are asked."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from dicechess.search.facts import RIGHTS
from dicechess.search.interned import Interned
from dicechess.search.options import Option
from dicechess.search.placed import anywhere


def differences_after(
    layout: Interned, options: Iterable[Option]
) -> Iterator[tuple[Option, list[Option], list[Option]]]:
    """Each option, with what those rays offer after it, and what they offered before."""
    facts = layout.facts
    own = anywhere(layout.side)
    memory_of = layout.memories.options.of_piece
    along = layout.memories.options.along
    asked = [(placed, ray) for placed in layout.pieces & own for ray in memory_of(placed).rays]
    usual = [along(facts, ray) for _, ray in asked]
    watchers = defaultdict(list)
    for number, answer in enumerate(usual):
        for index in answer.reads:
            watchers[index].append(number)
    for option in options:
        then = option.facts_after(facts)
        more = list[Option]()
        fewer = list[Option]()
        changed = (*option.writes, *(n for n in range(RIGHTS, len(facts)) if facts[n] != then[n]))
        for number in {number for index in changed for number in watchers[index]}:
            placed, ray = asked[number]
            fewer += usual[number].value
            more += () if placed in option.toggled else along(then, ray).value
        for newcomer in own.intersection(option.toggled) - layout.pieces:
            for ray in memory_of(newcomer).rays:
                more += along(then, ray).value
        yield option, more, fewer
