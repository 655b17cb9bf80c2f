"""Stored pickles name some classes by an earlier place, and hold a rule set as a bare list."""

import sys
from dataclasses import fields
from typing import Any

from dicechess import tree, vectors
from dicechess.facade import nodes
from dicechess.plumbing.lazy import Children
from dicechess.rules import Rules


def _restore(rules: Rules, state: Any) -> None:
    names = (each.name for each in fields(Rules))
    named = state if isinstance(state, dict) else dict(zip(names, state, strict=False))
    vars(rules).update(vars(Rules(**named)))


sys.modules["dicechess.landing"] = vectors  # for Step
vars(tree).update(Tree=tree.GameTree, Children=Children)
vars(nodes).update(Children=Children)
Rules.__setstate__ = _restore  # type: ignore[attr-defined]
