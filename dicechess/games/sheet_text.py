"""The text of a score sheet."""

import re
from collections.abc import Sequence

from toolz import groupby

import dicechess as dc
from dicechess.games.history import Comment, Played, Tags
from dicechess.notation.rule_sets import rules_text

RESULTS = {1: "1-0", -1: "0-1", 0: "1/2-1/2", None: "*"}
# PGN's marks for a position. Those for a move, such as `?!`, are written against that move.
GLYPH = r"\$\d{1,3}|[±∓⩲⩱∞□⨀↑→⇆⟳∆]|[-+=]/[-+=]|\+[-=]|[-=]\+|\+\u2212|\u2212\+|="
JSON_START = re.compile(r'\{\s*"[^"]*"\s*:|\[\s*[]["{]')  # which no sheet may begin with
SUFFIX = r"[!?‼⁇⁉⁈]{1,2}"


def turn_text(played: Played, comments: Sequence[Comment] = ()) -> str:
    is_cut_short = not played.turn and played.after == played.rolled
    dice = f"({played.rolled.dice})" if played.rolled.dice else ""
    words = [dice, *([] if is_cut_short else dc.san(played.rolled, played.turn).split())]
    for comment in comments:
        place = min(comment.move, len(words) - 1)
        is_suffix = place and " " not in words[place] and re.fullmatch(SUFFIX, comment.text)
        is_free = is_suffix and not re.search(SUFFIX, words[place])
        words[place] += comment.text if is_free else f" {_written(comment.text)}"
    return " ".join(words).strip(" ")


def _written(comment: str) -> str:
    text = " ".join(comment.split())
    if "}" in text or JSON_START.match(f"{{{text}"):
        return f"; {text}\n"
    return text if re.fullmatch(GLYPH, text) else f"{{{text}}}"


def _tag(name: str, text: str) -> str:
    escaped = re.sub(r'["\\]', r"\\\g<0>", text)
    return f'[{name} "{escaped}"]'


def sheet_lines(
    start: dc.Board, history: Sequence[Played], tags: Tags, comments: Sequence[Comment]
) -> list[str]:
    """A score sheet without its result."""
    setup = {"Rules": rules_text(start.rules)} if start.rules != dc.DICE else {}
    setup |= {"FEN": dc.dfen(start)} if dc.dfen(start) != dc.dfen(dc.START) else {}
    lines = [_tag(name, text) for name, text in {**tags, **setup}.items()]
    by_turn = groupby(lambda comment: min(comment.turn, len(history)), comments)
    lines += [_written(comment.text) for comment in by_turn.get(0, ())]
    for number, played in enumerate(history, 1):
        is_white = played.rolled.side is dc.WHITE
        if is_white or number == 1:
            lines.append(f"{played.rolled.move_number}{'.' if is_white else '...'}")
        lines[-1] += f" {turn_text(played, by_turn.get(number, ()))}"
    return lines
