"""Score sheets as people write them, read into records. Nothing here judges them."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import dicechess as dc
from dicechess.disk.reading import at
from dicechess.games.history import GLYPH, SUFFIX, Comment, as_tags
from dicechess.games.records import Record, RecordedTurn, is_chess960, variant_note
from dicechess.plumbing.tidy import quoted, tidy
from dicechess.text.notation import move_words
from dicechess.text.rulesets import RuleChoice

MAX_SHEET = 2**20
TOO_BIG = "a score sheet is larger than the limit of 1 MiB"
DASH = "[-\u2010-\u2015\u2212\udc96\udc97]"
TAG = r'\[\s*(?P<name>\w+)\s+["“](?P<value>(?:[^"\\]|\\.)*|[^"]*)["”]\s*\]'
RESULT = rf"(?:(?:1 ?{DASH} ?0|0 ?{DASH} ?1|(?:1/2|½)(?: ?{DASH} ?(?:1/2|½))?)(?!\w)|\*)"
TOKENS = {
    "gap": r"[\s,\0\x1a\ufeff\u200b\udca0]+|^%.*|e\.p\.",
    "tag": TAG,
    "comment": rf"\{{[^}}]*\}}|;.*|(?:{GLYPH}|{SUFFIX})(?![^\s{{(;$])",
    "result": RESULT,
    "number": r"\d+ ?[.…]+|[.…]+",
    "brackets": r"\([^()]*\)",
    "move": r"(?:[^\s,{}();$\[\]!?‼⁇⁉⁈±∓⩲⩱∞\0\x1a]|(?<=[18])\([NBRQnbrq]\))+",
    "stray": ".",
}
TOKEN = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in TOKENS.items()))
# How a file of sheets begins, and no JSON does.
OPENING = re.compile(rf'\s*(\[\s*\w+\s+["“]|\d+ ?[.…]|[(;%]|\{{\s*[^\s"}}]|{RESULT})')
HAS_MOVES = re.compile(r"[a-h][1-8]|[O0]-[O0]|\d\.")


class Token(NamedTuple):
    kind: str
    text: str
    line: int


def _tokens(lines: Iterator[tuple[int, str]]) -> Iterator[Token]:
    """A comment in braces may run over several lines."""
    for number, text in lines:
        start = 0
        while len(text) <= MAX_SHEET and (found := TOKEN.match(text, start)):
            if found[0] == "{" and (more := _up_to_a_brace(lines)):
                text, start = text[start:] + more, 0
                continue
            yield Token(str(found.lastgroup), found[0], number)
            start = found.end()
        if len(text) > MAX_SHEET:
            raise dc.LimitError(f"line {number}", TOO_BIG)


def _up_to_a_brace(lines: Iterator[tuple[int, str]]) -> str:
    taken, size = [], 0
    for _, line in lines:
        taken.append(line)
        if "}" in line or (size := size + len(line)) > MAX_SHEET:
            break
    return "".join(taken)


def sheets_in(lines: Iterator[tuple[int, str]]) -> Iterator[list[Token]]:
    """A sheet ends where a tag or the first move number follows its moves, or they its result."""
    sheet, kinds, size, blanks = list[Token](), set[str](), 0, 0
    for token in _tokens(lines):
        counts_anew = token.text == "1." and blanks > 1 and "again" in kinds
        starts_anew = token.kind == "tag" or counts_anew
        is_after_the_end = "result" in kinds and token.kind not in ("gap", "comment")
        if is_after_the_end or (starts_anew and "move" in kinds):
            yield sheet
            sheet, kinds, size = [], set(), 0
        if (size := size + len(token.text)) > MAX_SHEET:
            raise dc.LimitError(f"line {token.line}", TOO_BIG)
        blanks = blanks + token.text.count("\n") if token.kind == "gap" else 0
        if token.kind != "gap":
            sheet.append(token)
            kinds |= {token.kind, *["again"] * (token.text == "2.")}
    if sheet:
        yield sheet


def read_sheet(sheet: list[Token], rules: RuleChoice) -> Record:
    """`rules` outranks the tags."""
    tags = dict(_tag(token.text) for token in sheet if token.kind == "tag")
    known = {name.lower(): value for name, value in tags.items()}
    variant, named = known.get("variant"), known.get("rules", "dice")
    rule_set = rules.outranking(f"{named},chess960=yes" if is_chess960(variant) else named)
    end = next((n for n, token in enumerate(sheet) if token.kind == "result"), len(sheet))
    closing = [_comment(token.text) for token in sheet[end + 1 :]]
    has_reason = bool(closing and re.fullmatch(r"[\w-]+", closing[0]))
    turns, comments = _turns(sheet[:end], rule_set)
    return Record(
        dc.parse(known.get("fen", "startpos"), rules=rule_set),
        True,
        tuple(turns),
        _result(sheet[end].text) if sheet[end:] else None,
        closing[0] if has_reason else None,
        as_tags(
            {name: text for name, text in tags.items() if name.lower() not in ("rules", "fen")}
        ),
        (*comments, *(Comment(len(turns), 3, text) for text in closing[has_reason:])),
        variant_note(variant, rule_set),
    )


def _tag(text: str) -> tuple[str, str]:
    found = re.match(TAG, text)
    assert found
    return found["name"], re.sub(r'\\(["\\])', r"\1", found["value"])


def _comment(text: str) -> str:
    return " ".join((text[1:-1] if text[0] == "{" else text.removeprefix(";")).split())


def _result(text: str) -> int | None:
    return {"*": None, "1-0": 1, "0-1": -1}.get(tidy(text, "result").replace(" ", ""), 0)


def _turns(tokens: Iterable[Token], rules: dc.Rules) -> tuple[list[RecordedTurn], list[Comment]]:
    turns, comments = list[tuple[dc.Roll, list[str]]](), []
    for kind, text, line in tokens:
        with at(f"line {line}, turn {len(turns) + (kind == 'brackets' or not turns)}"):
            if text == "(" or (kind == "brackets" and (HAS_MOVES.search(text) or not rules.dice)):
                raise dc.ParseError("variation", "a sheet holds one line of play: put others in {}")
            if kind == "stray":
                why = "is never closed" if text in "{[" else "has no place in a score sheet"
                raise dc.ParseError("score sheet", f"{quoted(text)} {why}")
            if kind == "brackets" or (kind == "move" and not rules.dice):
                turns.append((dc.parse_dice(text) if rules.dice else dc.Roll(), []))
            if kind == "move" and not turns:
                raise dc.ParseError(
                    "score sheet", f"{quoted(text)} has no dice before it, like (PBQ)"
                )
            if kind == "move" and text.strip("+#"):
                turns[-1][1].extend(move_words(text) or ["pass"])
            if kind == "comment":
                played = len(turns[-1][1]) if turns else 0
                comments.append(Comment(len(turns), played, _comment(text)))
    numbered = enumerate(turns, 1)
    return [RecordedTurn(n, None, dice, tuple(moves)) for n, (dice, moves) in numbered], comments
