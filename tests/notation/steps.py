"""A pattern that counts the steps of backtracking, which `re` keeps to itself."""

import re
from re import _compiler, _parser


class CountingPattern:
    """It answers as `pattern` does, and walks the same way in Python to count."""

    def __init__(self, pattern):
        self._pattern, self._tree, self.steps = pattern, _parser.parse(pattern.pattern), 0
        self._leaves = {}

    def match(self, text, start):
        found = self._pattern.match(text, start)
        assert next(self._ends(list(self._tree), text, start), None) == (found and found.end())
        return found

    def _ends(self, nodes, text, at):
        if not nodes:
            yield at
            return
        for end in self._ends_of_one(nodes[0], text, at):
            yield from self._ends(nodes[1:], text, end)

    def _ends_of_one(self, node, text, at):
        self.steps += 1
        code, argument = node
        if code is _parser.BRANCH:
            for branch in argument[1]:
                yield from self._ends(list(branch), text, at)
        elif code is _parser.SUBPATTERN:
            yield from self._ends(list(argument[3]), text, at)
        elif code in (_parser.MAX_REPEAT, _parser.MIN_REPEAT, _parser.POSSESSIVE_REPEAT):
            ends = self._repeated(*argument, text, at)
            if code is _parser.MIN_REPEAT:
                yield from ends
            else:
                yield from list(ends)[::-1][: 1 if code is _parser.POSSESSIVE_REPEAT else None]
        elif code is _parser.ASSERT and argument[0] > 0:
            yield from (at for _ in self._ends(list(argument[1]), text, at))
        elif found := self._leaf(node).match(text, at):
            yield found.end()

    def _repeated(self, least, most, body, text, at):
        """Each body in our patterns matches in one way at most."""
        count = 0
        while at is not None and count <= most:
            if count >= least:
                yield at
            at, count = next(self._ends(list(body), text, at), None), count + 1

    def _leaf(self, node):
        if id(node) not in self._leaves:
            leaf = _parser.SubPattern(self._tree.state, [node])
            self._leaves[id(node)] = _compiler.compile(leaf, re.UNICODE)
        return self._leaves[id(node)]
