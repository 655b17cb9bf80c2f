"""Each side's risk through a game, and below it the boards of some turns."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import Any, NamedTuple

from dicechess.model.board import Board
from dicechess.model.move import Turn
from dicechess.model.piece import BLACK, WHITE, Color
from dicechess.pictures.drawing import ARROW, MARK, Picture, draw, framed, label
from dicechess.pictures.nodes import placed
from dicechess.pictures.shapes import INK

Point = tuple[Color, str, float]  # who moved, the move number, and the risk that was left
WIDE = 740
LEFT = 52
TOP = 46
HIGH = 150
BOARD = 230
RIGHT = WIDE - 24
MOST_DOTS = 60
PANEL = 300
ROW = 26
STYLES = {
    WHITE: f'fill="#fff" stroke="{ARROW}" stroke-width="1.5"',
    BLACK: f'fill="{INK}" stroke="{INK}" stroke-width="1.5"',
}


class Moment(NamedTuple):
    place: int  # among the points
    board: Board
    played: Turn
    better: Turn
    caption: str


def draw_risks(points: Sequence[Point], moments: Sequence[Moment]) -> Picture:
    top = ceil(4 * max([0.25, *(risk for _, _, risk in points)])) / 4

    def at(place: int) -> tuple[float, float]:
        x = LEFT + 12 + (RIGHT - LEFT - 24) * place / max(1, len(points) - 1)
        return round(x, 1), round(TOP + HIGH * (1 - points[place][2] / top), 1)

    row = int(BOARD * 1.11) + 24
    height = TOP + HIGH + 34 + (2 * row if moments else 0)
    parts = [
        label(220, 13.5, "After each turn, the chance that the other side can win"),
        *_grid(top),
    ]
    for key, (side, style) in zip((RIGHT - 140, RIGHT - 60), STYLES.items(), strict=True):
        own = [at(place) for place, point in enumerate(points) if point[0] is side]
        line = " ".join(f"{x},{y}" for x, y in own)
        parts.append(f'<polyline points="{line}" style="fill:none" {style}/>')
        parts.append(label(key + 28, 13.5, side.title()))
        dots = [(key, 13.5), *own] if len(own) <= MOST_DOTS else [(key, 13.5)]
        parts += [f'<circle cx="{x}" cy="{y}" r="3.5" {style}/>' for x, y in dots]
    for place in range(0, len(points), 2 * (len(points) // 30 + 1)):
        parts.append(label(at(place)[0], TOP + HIGH + 16, points[place][1].rstrip(".")))
    for number, moment in enumerate(moments):
        x, y = at(moment.place)
        left = 12 + (BOARD + 13) * number
        letter = "ABCDEF"[number]
        ring = f'<circle cx="{x}" cy="{y}" r="8" fill="none" stroke="{MARK}" stroke-width="2"/>'
        parts += [ring, label(x, y - 16, letter)]
        shown = ((f"{letter}: {moment.caption}", moment.played), ("better", moment.better))
        for line_number, (words, turn) in enumerate(shown):
            down = TOP + HIGH + 50 + row * line_number
            parts.append(label(left + BOARD / 2, down - 4, words))
            parts.append(placed(draw(moment.board, turn, size=BOARD), left, down + 4))
    return framed(parts, WIDE, height)


def _grid(top: float) -> Iterator[str]:
    for share in (0, top / 2, top):
        y = TOP + HIGH * (1 - share / top)
        yield f'<path d="M{LEFT} {y}H{RIGHT}" stroke="{INK}" stroke-opacity="0.2"/>'
        yield label(LEFT - 24, y, f"{100 * share:g}%")


def draw_intervals(titles: Sequence[str], rows: Sequence[Any], caption: str) -> Picture:
    """Plot some intervals. A row is a name, and then for each title a share with its interval."""
    left = 24 + 7 * max((len(name) for name, *_ in rows), default=0)
    bottom = TOP + ROW * len(rows)
    parts = [label(12, TOP + ROW * n + 12, row[0], f'fill="{INK}"') for n, row in enumerate(rows)]
    for column, title in enumerate(titles):
        start = left + (PANEL + 50) * column
        parts.append(label(start + PANEL / 2, 20, title))
        for percent in range(0, 101, 25):
            x = start + PANEL * percent / 100
            style = f'stroke="{INK}" stroke-opacity="{0.7 if percent == 50 else 0.15}"'
            parts += [
                f'<path d="M{x} {TOP - 8}V{bottom}" {style}/>',
                label(x, bottom + 12, f"{percent}%"),
            ]
        for number, (share, ends) in enumerate(row[column + 1] for row in rows):
            if ends:
                x, low, high = (round(start + PANEL * each, 1) for each in (share, *ends))
                y = TOP + ROW * number + 12
                parts.append(f'<path d="M{low} {y}H{high}" stroke="{ARROW}" stroke-width="3"/>')
                parts.append(f'<circle cx="{x}" cy="{y}" r="3.5" {STYLES[WHITE]}/>')
    width = left + (PANEL + 50) * len(titles)
    return framed([*parts, label(width / 2, bottom + 38, caption)], width, bottom + 56)
