"""Dice Chess, defined by pure functions on immutable values.

>>> import dicechess as dc
>>> board = dc.roll(dc.START, "PBQ")
>>> dc.dfen(dc.play(board, "e2e4 d1h5 f1c4"))
'rnbqkbnr/pppppppp/8/7Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq e3 2 1'
"""

from dicechess.board import Board
from dicechess.dice import Roll
from dicechess.ending import Outcome
from dicechess.errors import DiceChessError, IllegalMove, LimitError, ParseError
from dicechess.exploring.analysis import Analysis, analyse
from dicechess.exploring.editing import edit, fen, key, mirror, turn_tree
from dicechess.exploring.starts import start960
from dicechess.exploring.trees import map_tree, prune
from dicechess.facade import pickles as _pickles  # noqa: F401
from dicechess.facade.nodes import perft, unfold
from dicechess.facade.playing import (
    START,
    dfen,
    diagram,
    legal_moves,
    legal_turns,
    outcome,
    parse,
    play,
    roll,
    rolls,
    step,
    successors,
)
from dicechess.facade.queries import (
    all_attackers,
    all_moves,
    dice_moves,
    first_attackers,
    hanging,
    in_check,
    is_attacked,
    king_capture_odds,
    moves_from,
    moves_of_kind,
    pass_odds,
    piece_at,
    pieces,
)
from dicechess.facade.teaching import explain, san, svg
from dicechess.move import Move, Turn
from dicechess.piece import (
    BISHOP,
    BLACK,
    KING,
    KNIGHT,
    PAWN,
    QUEEN,
    ROOK,
    WHITE,
    Color,
    Kind,
    Piece,
)
from dicechess.rules import (
    CHESS,
    CHESS960,
    DICE,
    DICE960,
    DICE_LATE_EP,
    EITHER_DIE,
    NO_KING_CAPTURE,
    Rules,
)
from dicechess.text.explanations import Explanation
from dicechess.text.notation import parse_dice, parse_move, parse_square, parse_turn
from dicechess.tree import GameTree, fold
from dicechess.vectors import Position

__all__ = [
    "BISHOP",
    "BLACK",
    "CHESS",
    "CHESS960",
    "DICE",
    "DICE960",
    "DICE_LATE_EP",
    "EITHER_DIE",
    "KING",
    "KNIGHT",
    "NO_KING_CAPTURE",
    "PAWN",
    "QUEEN",
    "ROOK",
    "START",
    "WHITE",
    "Analysis",
    "Board",
    "Color",
    "DiceChessError",
    "Explanation",
    "GameTree",
    "IllegalMove",
    "Kind",
    "LimitError",
    "Move",
    "Outcome",
    "ParseError",
    "Piece",
    "Position",
    "Roll",
    "Rules",
    "Turn",
    "all_attackers",
    "all_moves",
    "analyse",
    "dfen",
    "diagram",
    "dice_moves",
    "edit",
    "explain",
    "fen",
    "first_attackers",
    "fold",
    "hanging",
    "in_check",
    "is_attacked",
    "key",
    "king_capture_odds",
    "legal_moves",
    "legal_turns",
    "map_tree",
    "mirror",
    "moves_from",
    "moves_of_kind",
    "outcome",
    "parse",
    "parse_dice",
    "parse_move",
    "parse_square",
    "parse_turn",
    "pass_odds",
    "perft",
    "piece_at",
    "pieces",
    "play",
    "prune",
    "roll",
    "rolls",
    "san",
    "start960",
    "step",
    "successors",
    "svg",
    "turn_tree",
    "unfold",
]
