"""The text of score sheets as tokens. docs/formats.md states the grammar.

Each pattern either takes all that it has looked at or fails at once, so the time is linear.
"""

import re
from collections.abc import Iterator
from enum import Enum
from itertools import chain
from typing import NamedTuple

import dicechess as dc
from dicechess.games.sheet_text import GLYPH, SUFFIX

MAX_SHEET = 2**20
TOO_BIG = "a score sheet is larger than the limit of 1 MiB"
DASH = "[-\u2010-\u2015\u2212]"
HALF = r"(?:1/2|½|0[.,]5)"
RESULT_MARKER = rf"(?:1 ?{DASH} ?0|0 ?{DASH} ?1|{HALF} ?{DASH} ?{HALF}|1/2|½)(?!\w)|\*"
NumberedLines = Iterator[tuple[int, str]]


class Part(Enum):
    """Each kind of token, as its pattern. The first that matches counts."""

    SKIPPED = r"^(?:%|```|~~~).*"
    GAP = r"[\s,\0\x1a\ufeff\u200b]+|e\.p\."
    TAG = r'\[\s*+\w++(?:\s*+["“](?:[^\\]|\\.)*?(?:["”]\s*+|\\"(?=\]\s*+$))|\s++[^]"“]++)\]'
    BAD_TAG = r"\[.*"
    COMMENT = rf"\{{[^}}]*\}}?|;.*|\$\d{{1,3}}|{SUFFIX}|(?:{GLYPH})(?![^\s,{{(;$*])"
    RESULT = RESULT_MARKER
    NUMBER = r"\d++ ?[.…]+|[1-9]\d*\)?|[.…]+"
    ROLL = r"\([^()]*+\)"
    WORD = r"(?:[^\s,{}();$*\[\]!?‼⁇⁉⁈±∓⩲⩱∞\0\x1a]|(?<=[18])\([NBRQnbrq]\))+"
    STRAY = "."


TOKEN = re.compile("|".join(f"(?P<{part.name}>{part.value})" for part in Part))
TAG_LINES = 5
OPENING = r'(?:\s*+\[(?:[^]["“\n]|["“][^"”\n]*+["”])*+\])*+\s*+\['  # whole tags, and one begun
OPEN_TAG = re.compile(rf'{OPENING}(?:[^][]*+|\s*+\w++\s*+["“][^"”]*+(?:["”]\s*+)?)')
LONG_TAG = re.compile(rf'{OPENING}\s*+\w++\s*+["“][^"”]*+["”]\s*+\]')
ASIDES = (Part.COMMENT, Part.SKIPPED)


class Token(NamedTuple):
    part: Part
    text: str
    line: int
    breaks: int  # the line ends since the token before it: 2 is a blank line


def tokens(lines: NumberedLines) -> Iterator[Token]:
    """Split lines into tokens.

    A comment in braces may run over several lines. One that is never closed is a stray.
    """
    breaks = 1
    can_close = True
    lines = _with_whole_tags(lines)
    while numbered := next(lines, None):
        (number, text) = numbered
        start = 0
        if len(text) > MAX_SHEET:
            raise dc.LimitError(f"line {number}", TOO_BIG)
        while found := TOKEN.match(text, start):
            part = Part[str(found.lastgroup)]
            word = found[0]
            start = found.end()
            if part is Part.GAP:
                breaks += word.count("\n")
                continue
            first_line = number
            if word[0] == "{" and word[-1] != "}":
                below = _up_to_a_brace(lines) if can_close else []
                if below and "}" in below[-1][1]:
                    (number, text) = below[-1]
                    start = below[-1][1].index("}") + 1
                    word += "".join(line for _, line in below[:-1]) + text[:start]
                else:
                    part = Part.STRAY
                    word = "{"
                    start = len(text.rstrip("\n"))
                    lines = chain(below, lines) if below else lines
                    can_close = False
            yield Token(part, word, first_line, breaks)
            breaks = 0


def _with_whole_tags(lines: NumberedLines) -> NumberedLines:
    """Join each tag that runs on over the next few lines into one line."""
    held: list[tuple[int, str]] = []
    for line in lines:
        held.append(line)
        while held:
            text = "".join(each for _, each in held)
            if held[1:] and LONG_TAG.match(text):
                held = [(held[0][0], " ".join(each.strip() for _, each in held) + "\n")]
            if OPEN_TAG.fullmatch(held[0][1]) and len(held) < TAG_LINES:
                break
            yield held.pop(0)
    yield from held


def _up_to_a_brace(lines: NumberedLines) -> list[tuple[int, str]]:
    taken = []
    size = 0
    for number, line in lines:
        taken.append((number, line))
        if (size := size + len(line)) > MAX_SHEET:
            raise dc.LimitError(f"line {number}", TOO_BIG)
        if "}" in line:
            break
    return taken


def tag_of(token: Token) -> tuple[str, str]:
    name, value = re.split(r"(?<=\w)\b", token.text[1:-1].strip(), maxsplit=1)
    value = value.strip()
    return name, re.sub(r'\\(["\\])', r"\1", value[1:-1]) if value[:1] in ('"', "“") else value
