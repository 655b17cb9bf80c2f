"""Engines with several faults at once, and which fault a finding shows."""

from faulty import Engine

MIXTURES = [
    ["late-pawns-capture-en-passant", "no-en-passant-on-the-h-file"],
    ["castling-minds-attacks", "castling-ignores-the-b-file", "a-captured-rook-keeps-its-right"],
    ["pawns-only-become-queens", "a-promoted-piece-rests", "a-pawn-promotes-on-the-king"],
    [
        "short-wins-are-illegal",
        "wins-do-not-set-the-maximum",
        "a-queen-attacks-twice",
        "a-rook-cannot-capture",
    ],
    [
        "first-moves-omit-a-way-to-the-king",
        "wins-do-not-set-the-maximum",
        "en-passant-onto-an-occupied-target",
        "promotion-erases-a-target",
        "the-clock-stops-at-127",
    ],
    [
        "a-vacated-target-stays-dead",
        "only-the-first-target-is-read",
        "a-pass-keeps-the-targets",
        "own-targets-can-be-captured",
        "no-en-passant-on-the-h-file",
    ],
]


def shows(fault, finding):
    """Whether an engine with only that fault is wrong in the same item, or else at all."""
    given, right = (each(finding.request).split()[1:] for each in (Engine(fault), Engine()))
    items = [*finding.missing, *finding.extra]
    return (
        any(given.count(item) != right.count(item) for item in items) if items else given != right
    )


def by_fault(report, faults):
    """The findings of each fault. Under None are any that no single fault explains."""
    found = {fault: [each for each in report.findings if shows(fault, each)] for fault in faults}
    noise = [each for each in report.findings if not any(each in some for some in found.values())]
    return found | ({None: noise} if noise else {})


# The faults that a real engine has had, which plays by dice-late-ep.
REAL = [
    "late-pawns-capture-en-passant",
    "first-moves-omit-a-way-to-the-king",
    "wins-do-not-set-the-maximum",
    "en-passant-is-listed-onto-an-occupied-target",
    "a-piece-erases-a-target",
    "promotion-erases-a-target",
    "the-clock-stops-at-127",
]
