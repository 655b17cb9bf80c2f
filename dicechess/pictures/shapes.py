"""The pieces, drawn by the paths of `pieces.svg`. They need no font."""

import re

from dicechess.model.piece import BLACK, WHITE, Kind, Piece
from dicechess.support.caches import cached

INK = "#1f1b18"
# The fill of a piece, and the colour of the lines drawn on it.
COLORS = {WHITE: ("#fffdf7", INK), BLACK: ("#36302c", "#e9e1d3")}


@cached
def _paths(kind: Kind) -> list[str]:
    from importlib.resources import files  # slow to import

    art = files(__package__).joinpath("pieces.svg").read_text("utf-8")
    return re.findall(' d="(.*?)"', art.partition(f'id="{kind}"')[2].partition("</g>")[0])


def piece_svg(piece: Piece, x: float, y: float, size: float) -> str:
    """Draw a piece.

    Paths are written out each time: shared ids would clash between pictures on one page.
    """
    (*solids, lines) = _paths(piece.kind)
    (fill, line) = COLORS[piece.color]
    paths = "".join(f'<path d="{solid}"/>' for solid in solids)
    return (
        f'<g transform="translate({x:g} {y:g}) scale({size / 100:g})" fill="{fill}" stroke="{INK}" '
        f'stroke-width="3" stroke-linejoin="round" stroke-linecap="round">{paths}'
        f'<path d="{lines}" fill="none" stroke="{line}" stroke-width="2.4"/></g>'
    )
