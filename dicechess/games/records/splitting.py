"""Where one score sheet ends, and the next begins."""

from collections.abc import Hashable, Iterator
from itertools import starmap, takewhile

from toolz import merge

import dicechess as dc
from dicechess.games.records.tokens import (
    ASIDES,
    MAX_SHEET,
    TOO_BIG,
    NumberedLines,
    Part,
    Token,
    tag_of,
    tokens,
)

BLANK_LINE = "a blank line"
PAST_ONE = "a move number above 1"
Signs = dict[Hashable, int]  # what a sheet holds, each with where it last stood


def sheets_in(lines: NumberedLines) -> Iterator[list[Token]]:
    """The tokens of each game."""
    sheet = list[Token]()
    signs = Signs()
    size = 0
    for token in tokens(lines):
        if end := _end_before(token, sheet, signs):
            yield sheet[:end]
            sheet = sheet[end:]
            size = 0
            signs = merge(starmap(_signs_of, enumerate(sheet)))
        if (size := size + len(token.text)) > MAX_SHEET:
            raise dc.LimitError(f"line {token.line}", TOO_BIG)
        signs |= _signs_of(len(sheet), token)
        sheet.append(token)
    if sheet:
        yield sheet


def _signs_of(index: int, token: Token) -> Signs:
    name = tag_of(token)[:1] if token.part is Part.TAG else None
    past_one = token.part is Part.NUMBER and token.text[0] in "23456789" and PAST_ONE
    return dict.fromkeys([token.part, name, past_one, token.breaks > 1 and BLANK_LINE], index)


def _end_before(token: Token, sheet: list[Token], signs: Signs) -> int:
    """How many tokens `sheet` keeps, if `token` belongs to the next one; else 0."""
    if Part.RESULT in signs and token.part not in ASIDES:
        return _without_heading(sheet, len(sheet), 1)
    is_tag = token.part is Part.TAG or (token.part is Part.BAD_TAG and token.breaks > 0)
    is_past_tags = signs.keys() & {Part.ROLL, Part.WORD} or (Part.TAG in signs and token.breaks > 2)
    counts_anew = PAST_ONE in signs and token.breaks > 1 and token.text in ("1.", "1", "1)")
    if counts_anew or (is_tag and is_past_tags):
        return _without_heading(sheet, len(sheet), 2)
    paragraph = len(sheet) if token.breaks > 1 else signs.get(BLANK_LINE, 0)
    is_repeated = token.part is Part.TAG and signs.get(tag_of(token)[:1], paragraph) < paragraph
    return _without_heading(sheet, paragraph, 2) if is_repeated else 0


def _without_heading(sheet: list[Token], end: int, breaks: int) -> int:
    """The comments before `end` head the next game, from the first that is set apart so far."""
    asides = takewhile(lambda index: sheet[index].part in ASIDES, reversed(range(end)))
    return min((index for index in asides if sheet[index].breaks >= breaks), default=end)
