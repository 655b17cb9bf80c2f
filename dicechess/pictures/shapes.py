"""The pieces, as paths in a square of 100 by 100. They need no font."""

from dicechess.piece import BISHOP, BLACK, KING, KNIGHT, PAWN, QUEEN, ROOK, WHITE, Piece

INK = "#1f1b18"
# The fill of a piece, and the colour of the lines drawn on it.
COLORS = {WHITE: ("#fffdf7", INK), BLACK: ("#36302c", "#e9e1d3")}


def _disc(x: float, y: float, radius: float) -> str:
    half = f"a{radius} {radius} 0 1 0"
    return f"M{x - radius} {y}{half} {2 * radius} 0{half} {-2 * radius} 0Z"


def _band(half_width: float, top: float, height: float) -> str:
    cap = f"a{height / 2} {height / 2} 0 0 1 0"
    start, width = f"M{50 - half_width} {top}", 2 * half_width
    return f"{start}h{width}{cap} {height}h{-width}{cap} {-height}Z"


FOOT = "M22 88v-3q0-7 8-7h40q8 0 8 7v3Z"
# For each kind: its solid parts from back to front, and the lines on them.
SHAPES = {
    PAWN: (
        (
            "M43 50c0 14-4 21-10 29h34c-6-8-10-15-10-29Z",
            _disc(50, 33, 12),
            _band(11, 44, 7),
            "M27 88v-3q0-7 8-7h30q8 0 8 7v3Z",
        ),
        "M42 51h16M37 78h26",
    ),
    KNIGHT: (
        (
            "M31 79c0-13 13-18 18-31c-4 4-9 5-13 6c-3 2-4 6-8 7c-3 1-11-3-11-8c0-4 6-10 10-18"
            "c3-6 6-9 11-12l-1-12l10 8l5-8l4 10c17 4 23 28 16 58Z",
            FOOT,
        ),
        f"M56 29c10 7 13 23 10 42M33 78h36{_disc(37, 35, 1.2)}M23 52l1-1",
    ),
    BISHOP: (
        (
            "M42 62c0 7-3 12-9 17h34c-6-5-9-10-9-17Z",
            "M50 20c-10 9-17 17-17 26c0 6 3 10 7 13h20c4-3 7-7 7-13c0-9-7-17-17-26Z",
            _disc(50, 15.5, 5),
            _band(13, 58, 7),
            FOOT,
        ),
        "M56 32l-8 14M41 58h18M42 65h16M36 78h28",
    ),
    ROOK: (
        (
            "M35 40l-3 31l-4 8h44l-4-8l-3-31Z",
            "M27 16h11v8h6v-8h12v8h6v-8h11v17l-8 8h-30l-8-8Z",
            FOOT,
        ),
        "M31 33h38M38 41h24M35 70h30M32 78h36",
    ),
    QUEEN: (
        (
            "M31 67L16 30l17 19l-1-28l13 25l5-30l5 30l13-25l-1 28l17-19L69 67l2 12H29Z",
            *(_disc(x, y, 4.2) for x, y in ((15, 28), (31.5, 19), (50, 14), (68.5, 19), (85, 28))),
            FOOT,
        ),
        "M34 66q16-6 32 0M33 78h34",
    ),
    KING: (
        (
            "M47 7h6v6h6v6h-6v12h-6v-12h-6v-6h6Z",
            "M31 67c-4-8-14-13-14-22c0-14 23-15 33 1c10-16 33-15 33-1c0 9-10 14-14 22l2 12H29Z",
            "M50 28c-6 0-9 4-9 9c0 6 6 11 9 20c3-9 9-14 9-20c0-5-3-9-9-9Z",
            FOOT,
        ),
        "M34 66q16-6 32 0M33 78h34M41.5 40c2 5 6 9 8.5 17c2.5-8 6.5-12 8.5-17M50 57v6",
    ),
}


def piece_svg(piece: Piece, x: float, y: float, size: float) -> str:
    """Paths are written out each time: shared ids would clash between pictures on one page."""
    (solids, lines), (fill, line) = SHAPES[piece.kind], COLORS[piece.color]
    paths = "".join(f'<path d="{solid}"/>' for solid in solids)
    return (
        f'<g transform="translate({x:g} {y:g}) scale({size / 100:g})" fill="{fill}" stroke="{INK}" '
        f'stroke-width="3" stroke-linejoin="round" stroke-linecap="round">{paths}'
        f'<path d="{lines}" fill="none" stroke="{line}" stroke-width="2.4"/></g>'
    )
