"""An engine that keeps one verb's answers under a key that lacks one thing.

As a program: forgetful.py VERB THING
"""

import re
import sys

from faulty import Engine

# Each gives the words of a DFEN's fields that the key keeps.
KEYS = {
    "side": lambda at, side, *rest: (at, *rest[:-1], rest[-1].upper()),
    "rights": lambda at, side, rights, *rest: (at, side, *rest),
    "one-right": lambda at, side, rights, *rest: (at, side, rights.strip("Q"), *rest),
    "targets": lambda at, side, rights, targets, *rest: (at, side, rights, *rest),
    "later-targets": lambda at, side, rights, targets, *rest: (
        at,
        side,
        rights,
        targets[:2],
        *rest,
    ),
    "dice": lambda *fields: fields[:-1],
    "second-die": lambda *fields: (*fields[:-1], frozenset(fields[-1])),
    "colour": lambda at, *rest: (at.upper(), *rest),
    "kind": lambda at, *rest: (re.sub("[pnbrq]", "x", re.sub("[PNBRQ]", "X", at)), *rest),
}


def forgetful(verb, thing):
    engine, table = Engine(), {}

    def answer(line):
        words = line.split()
        if words[0] != verb:
            return "unsupported"
        start = next(index for index, word in enumerate(words) if "/" in word)
        fields = [*words[start:], "-"][:7]
        key = *words[:start], *KEYS[thing](*fields)
        return table.get(key) or table.setdefault(key, engine(line))

    return answer


if __name__ == "__main__":
    answer = forgetful(*sys.argv[1:])
    for line in sys.stdin:
        print(answer(line), flush=True)
