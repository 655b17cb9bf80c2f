"""A board with its coordinates, dice, targets, arrows and marks."""

from collections.abc import Collection, Iterator, Sequence
from math import atan2, cos, degrees, dist, sin
from zlib import crc32

from dicechess.model.board import Board
from dicechess.model.layout import piece_at, pieces
from dicechess.model.move import Move
from dicechess.model.piece import Piece
from dicechess.notation.boards import dfen
from dicechess.notation.rule_sets import other_pieces
from dicechess.pictures.shapes import COLORS, INK, piece_svg
from dicechess.rules.ending import outcome
from dicechess.support.text import escape
from dicechess.support.values import show_svg
from dicechess.vectors import SQUARES, Position

Point = tuple[int, int]
SQUARE = 48
MARGIN = 22
TRAY = 46
WIDTH = 8 * SQUARE + 2 * MARGIN
PAPER = "#fbf8f1"
LIGHT = "#efe3c8"
DARK = "#b49770"
ARROW = "#1d6fb8"
MARK = "#d1492e"
CENTRED = f'text-anchor="middle" fill="{INK}"'


class Picture(str):
    """SVG text that a notebook shows as a picture."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)


def draw(
    board: Board,
    turn: Sequence[Move] = (),
    marked: Collection[Position] = (),
    flipped: bool = False,
    size: int = WIDTH,
    values: Sequence[tuple[Position, float | str]] = (),
) -> Picture:
    def corner(square: Position) -> Point:
        column, row = (7 - square.file, square.rank) if flipped else (square.file, 7 - square.rank)
        return MARGIN + column * SQUARE, MARGIN + row * SQUARE

    def centre(square: Position) -> Point:
        x, y = corner(square)
        return x + SQUARE // 2, y + SQUARE // 2

    arrows = [
        _arrow(centre(move.origin), centre(move.target), index + 1, _lane(turn, index))
        for index, move in enumerate(turn)
    ]
    largest = max([1, *(abs(each) for _, each in values if not isinstance(each, str))])
    parts = [
        *(_box(*corner(at), SQUARE, f'fill="{LIGHT if sum(at) % 2 else DARK}"') for at in SQUARES),
        _box(MARGIN, MARGIN, 8 * SQUARE, f'fill="none" stroke="{INK}" stroke-width="1.5"'),
        *(label(centre(Position(n, 0))[0], WIDTH - MARGIN / 2, "abcdefgh"[n]) for n in range(8)),
        *(label(MARGIN / 2, centre(Position(0, n))[1], str(n + 1)) for n in range(8)),
        *(_shade(*corner(square), value, largest) for square, value in values),
        *(_mark(*corner(square)) for square in sorted(marked)),
        *(_target(*centre(square)) for square in sorted(board.targets)),
        *(piece_svg(piece, *corner(square), SQUARE) for square, piece in pieces(board)),
        *(_value(*centre(at), value, piece_at(board, at)) for at, value in values),
        *(shaft for shaft, _ in arrows),
        *(label for _, label in arrows),
        *_tray(board),
    ]
    return framed(parts, WIDTH, WIDTH + TRAY, size, f"<title>{escape(dfen(board))}</title>")


def framed(parts: list[str], width: int, height: int, size: int = 0, *title: str) -> Picture:
    """Make a picture of some parts: on paper, and `size` pixels wide if that is given."""
    size = size or width
    head = (
        f'<svg class="dicechess" xmlns="http://www.w3.org/2000/svg" width="{size}" '
        f'height="{round(height * size / width)}" role="img" '
        f'viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif">'
    )
    paper = f'<rect width="{width}" height="{height}" rx="6" fill="{PAPER}"/>'
    return Picture(_sealed("\n".join([head, *title, paper, *parts, ""])))


def _sealed(drawn: str) -> str:
    return f"{drawn}<!-- checksum {crc32(drawn.encode()):08x} --></svg>\n"


def is_unedited(text: str) -> bool:
    return text == _sealed(text[: -len(_sealed(""))])


def _box(x: float, y: float, size: float, style: str) -> str:
    return f'<rect x="{x:g}" y="{y:g}" width="{size:g}" height="{size:g}" {style}/>'


def label(x: float, y: float, text: str, style: str = CENTRED, size: float = 13) -> str:
    place = f'x="{x:.1f}" y="{y + 4.5:.1f}" font-size="{size:.3g}"'
    return f"<text {place} {style}>{escape(text)}</text>"


def _mark(x: int, y: int) -> str:
    style = f'fill="{MARK}" fill-opacity="0.3" stroke="{MARK}" stroke-width="3"'
    return _box(x + 1.5, y + 1.5, SQUARE - 3, style)


def _shade(x: int, y: int, value: float | str, largest: float) -> str:
    """Shade a square. Blue is good for White, and red for Black."""
    share = 0 if isinstance(value, str) else value / largest
    tint = f'fill="{ARROW if share > 0 else MARK}" fill-opacity="{0.7 * abs(share):.2f}"'
    return _box(x, y, SQUARE, f'fill="{PAPER}" stroke="{DARK}"') + _box(x, y, SQUARE, tint)


def _value(x: int, y: int, value: float | str, piece: Piece | None) -> str:
    """Write a value on a square.

    A long one is set smaller. Over a piece, it has a strip at the foot of the square.
    """
    text = value if isinstance(value, str) else short(value)
    strip = f'<path d="M{x - 22} {y + 16}h44" stroke="{PAPER}" stroke-width="14"/>' if piece else ""
    return strip + label(x, y + 16 if piece else y, text, size=min(13, 68 / max(1, len(text))))


def short(number: float) -> str:
    """Write a number with about three digits.

    >>> [short(each) for each in (2540, 0.004, -0.8720, 12.345, 0, 124300587, 3e-7)]
    ['2540', '0.004', '-0.87', '12.3', '0', '1.2e+08', '3e-07']
    """
    digits = 3 if 1 <= abs(number) < 100 else 2
    return f"{number:.0f}" if 100 <= abs(number) < 10**6 else f"{number:.{digits}g}"


def _target(x: int, y: int) -> str:
    style = f'fill="none" stroke="{INK}" stroke-width="1.5" stroke-dasharray="4 3.85"'
    return f'<circle cx="{x}" cy="{y}" r="20" {style}><title>en passant target</title></circle>'


def _lane(turn: Sequence[Move], index: int) -> float:
    """How far to shift an arrow sideways, so that moves between the same squares lie apart."""
    origin, target, _ = turn[index]
    sharing = [n for n, move in enumerate(turn) if {move.origin, move.target} == {origin, target}]
    shift = 20 * (sharing.index(index) - (len(sharing) - 1) / 2)
    return shift if origin < target else -shift


def _arrow(tail: Point, head: Point, number: int, shift: float) -> tuple[str, str]:
    """The arrow, and its number, which is drawn over all arrows."""
    length = dist(tail, head)
    angle = atan2(head[1] - tail[1], head[0] - tail[0])
    x = tail[0] - shift * sin(angle)
    y = tail[1] + shift * cos(angle)
    outline = f"M12 -3.5H{length - 17:.1f}v-7L{length - 1:.1f} 0l-16 10.5v-7H12Z"
    shaft = (
        f'<path d="{outline}" transform="translate({x:.1f} {y:.1f}) rotate({degrees(angle):.1f})" '
        f'fill="{ARROW}" fill-opacity="0.85" stroke="#fff" stroke-width="0.8"/>'
    )
    along = min(0.42 * length, 36)
    at_x = x + along * cos(angle)
    at_y = y + along * sin(angle)
    disc = f'<circle cx="{at_x:.1f}" cy="{at_y:.1f}" r="9" fill="{ARROW}" stroke="#fff"/>'
    style = 'text-anchor="middle" fill="#fff" font-weight="bold"'
    return shaft, disc + label(at_x, at_y, str(number), style)


def _tray(board: Board) -> Iterator[str]:
    """Who is to move, or how the game ended; and the unspent dice."""
    middle = WIDTH + TRAY / 2 - 4
    die = 36
    fill = COLORS[board.side][0]
    yield f'<circle cx="{MARGIN + 7}" cy="{middle:g}" r="7" fill="{fill}" stroke="{INK}"/>'
    caption = str(outcome(board) or f"{board.side.title()} to move")
    invented = ", ".join(f"{kind}={piece}" for kind, piece in other_pieces(board.rules).items())
    yield label(MARGIN + 22, middle - 8 if invented else middle, caption, f'fill="{INK}"')
    if invented:
        yield label(MARGIN + 22, middle + 9, invented[:40], f'fill="{INK}" font-style="italic"')
    for place, kind in enumerate(reversed(board.dice), 1):
        x = WIDTH - MARGIN + 6 - place * (die + 6)
        y = middle - die / 2
        yield _box(x, y, die, f'rx="7" fill="{LIGHT}" stroke="{INK}" stroke-width="1.5"')
        yield piece_svg(Piece(board.side, kind), x + 2, y + 2.5, die - 4)


show_svg.register(Board, draw)
