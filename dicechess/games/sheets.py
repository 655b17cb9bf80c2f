"""A game as a score sheet, and as pictures to step through."""

import re
from collections.abc import Iterator
from html import escape

import dicechess as dc
from dicechess.facade.arguments import as_rules, as_turn
from dicechess.games.game import EARLY_ENDINGS, SCORES, Game, Played, ended, extended, new, rolled
from dicechess.games.records import at
from dicechess.pictures.drawing import draw
from dicechess.plumbing.tidy import quoted
from dicechess.text.rulesets import rules_text

RESULTS = {"1-0": 1, "0-1": -1, "1/2-1/2": 0, "\u00bd-\u00bd": 0, "*": None}
MAX_SHEET = 2**20
TAG = re.compile(r'\[\s*(\w+)\s+"([^"]*)"\s*\]')
ENDING = re.compile(r"(?<!\S)(1-0|0-1|1/2-1/2|\u00bd-\u00bd|\*)\s*(?:\{\s*([\w-]*)\s*\})?\s*$")
NUMBER = re.compile(r"(?<!\S)\d+\.+")


def _turn_text(played: Played) -> str:
    dice = f"({played.rolled.dice})" if played.rolled.dice else ""
    is_cut_short = not played.turn and played.after == played.rolled
    return f"{dice} {'' if is_cut_short else dc.san(played.rolled, played.turn)}".strip()


def score_sheet(game: Game) -> str:
    rules, start = game.start.rules, dc.dfen(game.start)
    lines = [f'[Rules "{rules_text(rules)}"]'] * (rules != dc.DICE)
    lines += [f'[FEN "{start}"]'] * (start != dc.dfen(dc.START))
    for index, played in enumerate(game.history):
        is_white = played.rolled.side is dc.WHITE
        if is_white or index == 0:
            lines.append(f"{played.rolled.move_number}{'.' if is_white else '...'}")
        lines[-1] += f" {_turn_text(played)}"
    if (outcome := game.outcome) or game.termination:
        score = SCORES[outcome.winner] if outcome else None
        result = next(text for text, each in RESULTS.items() if each == score)
        reason = outcome.reason if outcome and game.result is None else game.termination
        lines.append(f"{result} {{{reason}}}" if reason else result)
    return "\n".join(lines)


def parse(text: str, *, rules: dc.Rules | str | None = None) -> Game:
    """The game of a score sheet. `rules` outranks its tag.

    >>> len(parse("1. (PBQ) e4 Qh5 Bc4 (QQQ) pass"))
    2
    """
    if not isinstance(text, str) or len(text) > MAX_SHEET:
        error = dc.LimitError if isinstance(text, str) else dc.ParseError
        raise error("score sheet", "expected text, within the limit of 1 MiB")
    tags = {name.lower(): value for name, value in TAG.findall(text)}
    rule_set = as_rules(rules or tags.get("rules", dc.DICE))
    game = new(dc.parse(tags.get("fen", "startpos"), rules=rule_set))
    body = TAG.sub(" ", text.replace("\ufeff", ""))
    ending = ENDING.search(body)
    result, termination = (RESULTS[ending[1]], ending[2]) if ending else (None, None)
    turns = list(_turns(NUMBER.sub(" ", body[: ending.start() if ending else None]), rule_set))
    for number, (dice, moves) in enumerate(turns, 1):
        may_stop = number == len(turns) and termination in EARLY_ENDINGS
        try:
            with at(f"turn {number}"):
                board = rolled(game, dice)
                turn = as_turn(board, moves) if moves or not may_stop else dc.Turn()
            game = extended(game, board, turn, may_stop=may_stop)
        except dc.IllegalMove as error:
            raise dc.IllegalMove(error.rule, f"Turn {number}: {error}") from None
    if result is not None and game.outcome and SCORES[game.outcome.winner] != result:
        raise dc.ParseError("result", f"the game ended otherwise: {game.outcome}")
    return ended(game, result, termination)


def _turns(body: str, rules: dc.Rules) -> Iterator[tuple[str | None, str]]:
    """The dice and the moves of each turn."""
    if not rules.dice:
        yield from ((None, move) for move in re.sub(r"\s+e\.p\.", "", body).split())
        return
    before, *parts = re.split(r"(?<![18])\(([^()]*)\)", body)
    if before.strip():
        raise dc.ParseError(
            "score sheet", f"{quoted(before.strip())} has no dice before it, like (PBQ)"
        )
    yield from zip(parts[::2], map(str.strip, parts[1::2]), strict=True)


# It finds its own pictures, so that several can stand on one page.
SHOW = (
    "const s=this.parentNode.querySelector('input');{change}"
    "this.parentNode.parentNode.querySelectorAll('figure')"
    ".forEach((f,i)=>f.style.display=i==s.value?'block':'none')"
)


def viewer(game: Game) -> str:
    """HTML with a picture for each turn, and controls that need no server."""
    frames = [("The start", dc.svg(game.start))] + [
        (f"Turn {n}: {each.rolled.side.title()} {_turn_text(each)}", draw(each.after, each.turn))
        for n, each in enumerate(game.history, 1)
    ]
    figures = "".join(
        f'<figure style="margin:0;display:{"block" if n == len(game) else "none"}">{picture}'
        f"<figcaption>{escape(caption)}</figcaption></figure>"
        for n, (caption, picture) in enumerate(frames)
    )
    back, on, slid = (SHOW.format(change=each) for each in ("s.stepDown();", "s.stepUp();", ""))
    slider = f'type="range" min="0" max="{len(game)}" value="{len(game)}" aria-label="turn"'
    controls = (
        f'<button onclick="{back}" aria-label="back">&lt;</button>'
        f'<input {slider} oninput="{slid}" style="flex:1">'
        f'<button onclick="{on}" aria-label="forward">&gt;</button>'
    )
    bar = f'<div style="display:flex;gap:6px;width:428px">{controls}</div>'
    return f"<div>{figures}{bar}<div>{escape(repr(game)[1:-1])}</div></div>"
