"""The tokens of a score sheet, read into a record. Nothing here judges it."""

import re
from collections.abc import Iterable
from dataclasses import replace

import dicechess as dc
from dicechess.boards import position_of
from dicechess.games.history import Comment, as_tags
from dicechess.games.records.json_games import Record, RecordedTurn, is_chess960, variant_note
from dicechess.games.records.tokens import ASIDES, DASH, RESULT_MARKER, Part, Token, tag_of
from dicechess.games.sheet_text import RESULTS
from dicechess.notation.rule_choice import RuleChoice
from dicechess.notation.turns import move_words
from dicechess.support.text import clean_text, quoted
from dicechess.system.reading import at

FORFEITS = f"0{DASH}0"  # the result where both sides lose
HAS_MOVES = re.compile(r"[a-h][1-8]|[O0]-[O0]|\d\.")


def read_sheet(sheet: list[Token], rules: RuleChoice) -> Record:
    """Read the tokens of one sheet.

    `rules` outranks the tags, and the result after the moves outranks the tag `Result`.
    """
    tags = dict(tag_of(token) for token in sheet if token.part is Part.TAG)
    known = {name.lower(): value for name, value in tags.items()}
    variant = known.get("variant")
    named = known.get("rules", "dice")
    rule_set = rules.outranking(named)
    rule_set = replace(rule_set, chess960=True) if is_chess960(variant) else rule_set
    end = next((n for n, token in enumerate(sheet) if token.part is Part.RESULT), len(sheet))
    if end == len(sheet) and re.fullmatch(FORFEITS, known.get("result", "")):
        sheet = _without_forfeits(sheet)
    closing = [_comment(token.text) for token in sheet[end + 1 :] if token.part is Part.COMMENT]
    reason = closing.pop(0) if closing and re.fullmatch(r"[\w-]+", closing[0]) else None
    turns, comments = _turns(sheet[:end], rule_set)
    last_moves = len(turns[-1].moves) if turns else 0
    comments += (Comment(len(turns), last_moves, text) for text in closing)
    notes = [variant_note(variant, rule_set)]
    tagged = result_marker(tags.get("Result", ""))
    marker = result_marker(sheet[end].text) if sheet[end:] else tagged
    if tagged and marker and tagged != marker:
        notes.append(f"its Result tag says {tagged}, but its moves end in {marker}, which counts")
        tags["Result"] = marker
    return Record(
        start=position_of(known.get("fen", "startpos"), rules=rule_set),
        knows_clock=True,
        turns=tuple(turns),
        result=next((score for score in RESULTS if RESULTS[score] == marker), None),
        termination=reason,
        tags=as_tags({name: tags[name] for name in tags if name.lower() not in ("rules", "fen")}),
        comments=tuple(comments),
        note="; ".join(filter(None, notes)) or None,
    )


def _without_forfeits(sheet: list[Token]) -> list[Token]:
    """The sheet without a last 0-0, where the tag `Result` says that it is no castling."""
    last = next(token for token in reversed(sheet) if token.part not in ASIDES)
    return [token for token in sheet if not (token is last and re.fullmatch(FORFEITS, token.text))]


def result_marker(text: str) -> str | None:
    """A result in our own spelling, or None if the text is none."""
    if not re.fullmatch(RESULT_MARKER, text.strip()):
        return None
    plain = clean_text(text, "result").replace(" ", "")
    return plain if plain in RESULTS.values() else RESULTS[0]


def _comment(text: str) -> str:
    return " ".join((text[1:-1] if text[0] == "{" else text.removeprefix(";")).split())


def _turns(tokens: Iterable[Token], rules: dc.Rules) -> tuple[list[RecordedTurn], list[Comment]]:
    turns = list[tuple[dc.Roll, list[str]]]()
    comments = []
    for part, text, line, _ in tokens:
        number = len(turns) + 1 if part is Part.ROLL or not turns else len(turns)
        with at(f"line {line}" if part is Part.BAD_TAG else f"line {line}, turn {number}"):
            _refuse_what_has_no_place(part, text, rules)
            if part is Part.ROLL or (part is Part.WORD and not rules.dice):
                turns.append((dc.parse_dice(text) if rules.dice else dc.Roll(), []))
            if part is Part.WORD and not turns:
                why = "has no dice before it, like (PBQ); a title goes in {braces}"
                raise dc.ParseError("score sheet", f"{quoted(text)} {why}")
            if part is Part.WORD and text.strip("+#"):
                turns[-1][1].extend(move_words(text) or ["pass"])
            if part is Part.COMMENT:
                played = len(turns[-1][1]) if turns else 0
                comments.append(Comment(len(turns), played, _comment(text)))
    numbered = enumerate(turns, 1)
    return [RecordedTurn(n, None, dice, tuple(moves)) for n, (dice, moves) in numbered], comments


def _refuse_what_has_no_place(part: Part, text: str, rules: dc.Rules) -> None:
    if text == "(" or (part is Part.ROLL and (HAS_MOVES.search(text) or not rules.dice)):
        raise dc.ParseError("variation", "a sheet holds one line of play: put others in {}")
    if part is Part.BAD_TAG:
        raise dc.ParseError("score sheet", f'{quoted(text)} is not a tag like [White "Ann"]')
    if part is Part.STRAY:
        why = "is never closed" if text == "{" else "has no place in a score sheet"
        raise dc.ParseError("score sheet", f"{quoted(text)} {why}")
