"""Attack is geometry: the side to move, the dice and pins do not matter."""

from collections.abc import Iterator

from toolz import groupby

from dicechess.model.layout import Layout, king_square, piece_at, pieces
from dicechess.model.piece import BISHOP, KINDS, KING, PAWN, QUEEN, ROOK, Color, Kind, Piece
from dicechess.slide import landing, may_land, ways_to
from dicechess.vectors import Position


def attacks(layout: Layout, origin: Position, target: Position) -> bool:
    """Whether the piece on `origin` could take an enemy that stood on `target`."""
    if not (piece := piece_at(layout, origin)):
        return False
    enemy = Piece(piece.color.other, PAWN)
    ways = ways_to(layout.rules, piece, origin, target)
    return any(may_land(landing(layout, piece, origin, way[-1], enemy)) for way in ways)


def all_attackers(layout: Layout, square: Position, color: Color) -> Iterator[Position]:
    rules = layout.rules
    for origin, piece in pieces(layout):
        is_in_line = piece.color is color and ways_to(rules, piece, origin, square)
        if is_in_line and attacks(layout, origin, square):
            yield origin


def is_attacked(layout: Layout, square: Position, color: Color) -> bool:
    return any(all_attackers(layout, square, color))


def first_attackers(layout: Layout, square: Position, color: Color) -> list[Position]:
    """The first group that attacks: pawns, knights, diagonal sliders, straight sliders, king."""

    def group_of(origin: Position) -> Kind:
        kind = dict(pieces(layout))[origin].kind
        is_diagonal = abs(origin.file - square.file) == abs(origin.rank - square.rank)
        return (BISHOP if is_diagonal else ROOK) if kind is QUEEN else kind

    groups = groupby(group_of, all_attackers(layout, square, color))
    return next((groups[kind] for kind in KINDS if kind in groups), [])


def hanging(layout: Layout, color: Color) -> Iterator[Position]:
    """The pieces of `color`, its king apart, that are attacked and not defended."""
    own = (at for at, piece in pieces(layout) if piece.color is color and piece.kind is not KING)
    attacked = (square for square in own if is_attacked(layout, square, color.other))
    return (square for square in attacked if not is_attacked(layout, square, color))


def in_check(layout: Layout, color: Color | None = None) -> bool:
    king = king_square(layout, side := color or layout.side)
    return king is not None and is_attacked(layout, king, side.other)
