"""What is true of a move or a position, in enough detail to say when an engine goes wrong."""

from collections.abc import Iterator
from itertools import accumulate, islice
from math import gcd

import dicechess as dc
from dicechess.attacks import all_attackers
from dicechess.board import awaits_roll, with_dice
from dicechess.castling import castle_of, rights_after, span
from dicechess.effects import after, is_capture, make_move
from dicechess.enpassant import is_en_passant, victim
from dicechess.layout import Layout, holds_king, is_over, king_square, piece_at
from dicechess.maximum import finishes, spare_dice
from dicechess.move import Moves
from dicechess.oracle.symptoms import Traits
from dicechess.piece import KINDS
from dicechess.rules import Rule
from dicechess.vectors import FIRST_RANK, LAST_RANK, MovingVector, Step, crossed

# When several are in play, the first is the likeliest culprit.
SPECIAL = (Rule.EN_PASSANT, Rule.CASTLING, Rule.PROMOTION, Rule.KING_CAPTURE)
SIZES = (1, 50, 100, 127, 128, 255)  # where a counter may overflow or end a game


def step_toward(origin: dc.Position, target: dc.Position) -> Step:
    """The direction of a move that need not be valid."""
    files, ranks = target.file - origin.file, target.rank - origin.rank
    times = gcd(files, ranks) or 1
    return Step(MovingVector(files // times, ranks // times), target)


def holding(**claims: object) -> set[str]:
    return {name.replace("_", "-") for name, holds in claims.items() if holds}


def _noting(**values: object) -> set[str]:
    return {f"{name}={each}" for name, each in values.items() if each not in (None, False, "")}


def specials(layout: Layout, move: dc.Move) -> set[str]:
    """The special rules that a move calls upon. It need not be valid."""
    if not (piece := piece_at(layout, move.origin)):
        return set()
    is_pawn, is_sideways = piece.kind is dc.PAWN, move.origin.file != move.target.file
    return holding(
        en_passant=is_sideways and is_en_passant(layout, piece, move.target),
        castling=castle_of(layout, move),
        promotion=is_pawn and move.target.rank == LAST_RANK[piece.color],
        king_capture=holds_king(layout, move.target),
    )


def trail(board: dc.Board, moves: Moves) -> list[dc.Board]:
    """`board`, and the board after each of some valid moves. Before the roll, all are paid for."""
    boards = [with_dice(board, dc.Roll(KINDS)) if awaits_roll(board) else board]
    for move in moves:
        boards.append(make_move(boards[-1], move, 0))
    return boards


def of_board(board: dc.Board) -> Traits:
    """A position that has more of something has more traits, never others."""
    counters = {"clock": board.clock, "number": board.move_number - 1}
    return frozenset(
        {f"{name}={size}+" for name, count in counters.items() for size in SIZES if count >= size}
        | {f"dice={size}+" for size in (2, 3) if len(board.dice) >= size}
        | {f"targets={size}+" for size in (1, 2, 3) if len(board.targets) >= size}
        | _noting(side=board.side, rights=bool(board.rights), unrolled=awaits_roll(board))
        | _noting(doubles=len(set(board.dice)) < len(board.dice))
        | _noting(spare=bool(board.dice and spare_dice(board)))
        | holding(finished=is_over(board))
    )


def of_position(board: dc.Board) -> Traits:
    """The traits of a board, and what can happen on it, for a fault that points to no move."""
    turns = islice(finishes(board), 200) if board.dice else zip(dc.all_moves(board))
    events = holding(with_targets=board.targets, with_rights=board.rights)
    layout: Layout = board
    for turn in turns:
        events = events.union(*map(specials, accumulate(turn[:-1], after, initial=layout), turn))
    return of_board(board) | events | holding(check=board.rules.self_check and dc.in_check(board))


def of_move(boards: list[dc.Board], moves: Moves, *, is_valid: bool = True) -> Traits:
    """Of the last of `moves`. `boards` has the board before each."""
    board, move = boards[len(moves) - 1], moves[-1]
    found = of_geometry(board, move) | _history(boards[: len(moves)], moves)
    if piece := piece_at(board, move.origin):
        found |= specials(board, move) | _about_targets(board, piece, move)
        found |= _in_the_way(board, move)
        found |= _about_kings(board, move) if is_valid else set()
    return frozenset(found)


def of_geometry(board: Layout, move: dc.Move) -> set[str]:
    piece, occupant = piece_at(board, move.origin), piece_at(board, move.target)
    color, kind = piece or (board.side, None)
    home, step = FIRST_RANK[color], step_toward(move.origin, move.target)
    between = crossed(move.origin, step)
    ahead = abs(move.target.rank - home) - abs(move.origin.rank - home)
    jumped = next(filter(None, (piece_at(board, square) for square in between)), None)
    return (
        _noting(color=color, kind=kind, slider=kind in (dc.BISHOP, dc.ROOK, dc.QUEEN))
        | _noting(officer=kind is not dc.PAWN, subject=kind is not dc.KING)
        | _noting(origin=move.origin, target=move.target)
        | _noting(from_file=str(move.origin)[0], to_file=str(move.target)[0])
        | _noting(
            from_rank=abs(move.origin.rank - home) + 1, to_rank=abs(move.target.rank - home) + 1
        )
        | _noting(vector=tuple(step.vector), own_vector=(step.vector.file, ahead > 0, ahead < 0))
        | _noting(way="ahead" if ahead > 0 else "back" if ahead else "across")
        | _noting(line="diagonal" if all(step.vector) else "straight", distance=len(between) + 1)
        | _noting(wing="east" if step.vector.file > 0 else "west" if step.vector.file else None)
        | {f"far={size}+" for size in range(2, len(between) + 2)}
        | _noting(onto=occupant and occupant.kind, empty=not occupant, becomes=move.promotion)
        | _noting(
            under=move.promotion not in (None, dc.QUEEN),
            over=jumped and jumped.kind,
            clear=not jumped,
        )
        | _noting(promotes=bool(move.promotion), inland=move.target.rank != LAST_RANK[color])
        | _noting(spares_king=not holds_king(board, move.target))
        | _noting(over_color=jumped and ("own" if jumped.color is color else "other"))
        | holding(capture=occupant and occupant.color is not color)
        | holding(double_step=kind is dc.PAWN and between)
    )


def _in_the_way(board: dc.Board, move: dc.Move) -> set[str]:
    castle = castle_of(board, move)
    if not castle:
        return set()
    way = sorted(
        {*span(castle.king), *span(castle.rook)} - {castle.king.origin, castle.rook.origin}
    )
    king, rook = castle
    return _noting(
        in_the_way="".join(str(at)[0] for at in way if piece_at(board, at)),
        king_stays=king.origin == king.target,
        rook_stays=rook.origin == rook.target,
        onto_rook=king.target == rook.origin,
        onto_king=rook.target == king.origin,
    )


def _about_targets(board: dc.Board, piece: dc.Piece, move: dc.Move) -> set[str]:
    targets = sorted(board.targets, key=lambda target: target[::-1])  # as a DFEN lists them
    victims = list(map(victim, targets))
    is_on_one = move.target in targets
    lost = board.rights - rights_after(board, move)
    return (
        holding(onto_target=is_on_one, leaves_target=move.origin in victims)
        | holding(takes_victim=move.target in victims)
        | _noting(not_first=is_on_one and move.target != targets[0])
        | _noting(not_last=is_on_one and move.target != targets[-1])
        | _noting(ends_own_right=any(rook.rank == FIRST_RANK[piece.color] for rook in lost))
        | _noting(ends_other_right=any(rook.rank != FIRST_RANK[piece.color] for rook in lost))
        | {f"ends_right={rook}" for rook in lost}
        | {f"ends_wing={rook.file}" for rook in lost}
    )


def _checkers(layout: Layout) -> frozenset[dc.Position]:
    king = king_square(layout, layout.side)
    return all_attackers(layout, king, layout.side.other) if king else frozenset()


def _about_kings(board: dc.Board, move: dc.Move) -> set[str]:
    reached, castle = after(board, move), castle_of(board, move)
    before, then = _checkers(board), _checkers(reached)
    path = span(castle.king) if castle else ()
    attacked = [bool(all_attackers(board, square, board.side.other)) for square in path]
    return (
        _noting(in_check=bool(before), stays_in_check=bool(then), uncovers=bool(then - before))
        | _noting(kings_touch=any(holds_king(reached, square) for square in then))
        | _noting(crosses_attack=any(attacked[1:-1]), path_attacked=any(attacked))
        | _noting(gives_check=dc.attacks.in_check(reached, board.side.other))
        | _noting(defended=bool(all_attackers(board, move.target, board.side.other)))
    )


def only_of_any_move(traits: Traits) -> Traits:
    """Without those that only a valid move has, or that say how it was asked about."""
    names = "in_check stays_in_check uncovers kings_touch gives_check defended verb form looks"
    names += " fresh_piece"  # every valid en passant is by a pawn that has not moved
    return frozenset(each for each in traits if each.partition("=")[0] not in names.split())


def _history(boards: list[dc.Board], moves: Moves) -> set[str]:
    *earlier, move = moves
    if not earlier:
        return {"first=True", "fresh_piece=True"}
    mover = piece_at(boards[-1], move.origin)
    kinds = [piece.kind for piece in map(piece_at, boards, (m.origin for m in earlier)) if piece]
    arrivals = [each for each in earlier if each.target == move.origin]
    path = crossed(move.origin, step_toward(move.origin, move.target))
    return (
        {
            f"after-{event}"
            for each in zip(boards, earlier, strict=False)
            for event in _events(*each)
        }
        | holding(later=True, same_piece=arrivals, same_die=mover and mover.kind in kinds)
        | holding(promoted_piece=any(each.promotion for each in arrivals))
        | holding(to_vacated=any(each.origin == move.target for each in earlier))
        | holding(from_vacated=any(each.origin == move.origin for each in earlier))
        | holding(was_target=move.target in boards[0].targets - boards[-1].targets)
        | _noting(third=len(moves) > 2, through_vacated=any(m.origin in path for m in earlier))
        | _noting(fresh_piece=not arrivals)
        | _noting(was_visited=any(each.target == move.target for each in earlier))
        | _noting(lower_die=mover and KINDS.index(mover.kind) < max(map(KINDS.index, kinds)))
        | _noting(same_file=any(m.promotion and m.origin[0] == move.target[0] for m in earlier))
        | {f"after_kind={kind}" for kind in kinds}
    )


def _events(board: dc.Board, move: dc.Move) -> Iterator[str]:
    yield from specials(board, move)
    yield from holding(capture=is_capture(board, move))
    yield from holding(double_step=after(board, move).targets - board.targets)
