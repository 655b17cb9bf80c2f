"""General tools that know nothing of chess, and the mark of a shortcut."""

from dicechess.plumbing.later import text
from dicechess.plumbing.lazy import Node, Results
from dicechess.plumbing.values import Count, Drawn, Word, among, real, value
from dicechess.shortcuts import shortcut

__all__ = [
    "Count",
    "Drawn",
    "Node",
    "Results",
    "Word",
    "among",
    "real",
    "shortcut",
    "text",
    "value",
]
