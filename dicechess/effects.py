"""What a valid micro-move does to a board, and what the end of a turn does. Nothing is checked."""

from dataclasses import replace

from dicechess.board import Board, is_over, piece_at, placed, with_dice
from dicechess.castling import castle_of, rights_after
from dicechess.dice import NO_DICE, spend
from dicechess.enpassant import late_pawns_after, maker, taken_square, targets_after
from dicechess.move import Move
from dicechess.piece import BLACK, KING, PAWN, PIECES, ROOK, Kind, Piece


def mover_of(board: Board, move: Move) -> Piece:
    piece = piece_at(board, move.origin)
    assert piece
    return piece


def price(board: Board, move: Move) -> tuple[Kind, ...]:
    """The dice that `move` spends."""
    piece = mover_of(board, move)
    return (KING, ROOK) if castle_of(piece, move) else (piece.kind,)


def move_pieces(board: Board, move: Move) -> Board:
    """The pieces, rights and targets after `move`: all that decides which moves come next."""
    piece = mover_of(board, move)
    taken = taken_square(board, piece, move)
    arriving = PIECES[piece.color, move.promotion] if move.promotion else piece
    changes = {move.origin: None, taken: None, move.target: arriving}
    if castle := castle_of(piece, move):
        changes |= {castle.rook.origin: None, castle.rook.target: PIECES[piece.color, ROOK]}
    return Board(
        placed(board._vector, changes.items()),
        board.side,
        board.rules,
        rights=rights_after(board, move),
        targets=targets_after(board, piece, move, taken),
        late_pawns=late_pawns_after(board, piece, move),
    )


def make_move(board: Board, move: Move, spare: int) -> Board:
    """The whole board after `move`, in a turn that may leave `spare` dice unspent."""
    resets_clock = mover_of(board, move).kind is PAWN or piece_at(board, move.target)
    return replace(
        move_pieces(board, move),
        dice=spend(board.dice, price(board, move)),
        clock=0 if resets_clock else board.clock + 1,
        move_number=board.move_number,
        spare=spare,
    )


def end_turn(board: Board) -> Board:
    """Drop the dice and hand over. A side that has taken the king stays to move."""
    if is_over(board):
        return with_dice(board, NO_DICE)
    return Board(
        board._vector,
        board.side.other,
        board.rules,
        rights=board.rights,
        targets=frozenset(target for target in board.targets if maker(target) is board.side),
        clock=board.clock,
        move_number=board.move_number + (1 if board.side is BLACK else 0),
    )
