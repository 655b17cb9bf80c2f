"""Dice Chess, defined by pure functions on immutable values.

>>> import dicechess as dc
>>> board = dc.roll(dc.START, "PBQ")
>>> dc.dfen(dc.play(board, "e2e4 d1h5 f1c4"))
'rnbqkbnr/pppppppp/8/7Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq e3 2 1'
"""

from dicechess import attacks as attacks
from dicechess import house as house
from dicechess import moves as moves
from dicechess import odds as odds
from dicechess import slide as slide
from dicechess import tree as tree
from dicechess import tree_text as _tree_text  # noqa: F401 - it registers how a tree prints
from dicechess import turns as turns
from dicechess import validate as validate
from dicechess import vectors as vectors
from dicechess.analysis.exact import Analysis, analyse
from dicechess.analysis.solving import solve
from dicechess.attacks import all_attackers, first_attackers, hanging, in_check, is_attacked
from dicechess.boards import START, diagram, parse, roll, start960
from dicechess.editing import edit, fen, key, mirror, turn_tree
from dicechess.errors import DiceChessError, IllegalMove, LimitError, ParseError
from dicechess.model.board import Board
from dicechess.model.dice import Roll
from dicechess.model.move import Move, Turn
from dicechess.model.piece import (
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
from dicechess.model.rule_set import (
    CHESS,
    CHESS960,
    DICE,
    DICE960,
    DICE_LATE_EP,
    EITHER_DIE,
    NO_KING_CAPTURE,
    ONE_DIE,
    Rules,
)
from dicechess.moves import all_moves, dice_moves, moves_from, moves_of_kind
from dicechess.notation.boards import dfen
from dicechess.notation.moves import parse_move
from dicechess.notation.pieces import parse_dice, parse_square
from dicechess.notation.turns import parse_turn
from dicechess.odds import king_capture_odds, pass_odds
from dicechess.pictures import nodes as _nodes  # noqa: F401
from dicechess.queries import chances, piece_at, pieces, rolls
from dicechess.rules.ending import Outcome, outcome
from dicechess.teaching.explanations import Explanation
from dicechess.teaching.showing import explain, san, svg
from dicechess.tree import GameTree, fold, map_tree, perft, prune, unfold
from dicechess.turns import legal_moves, legal_turns, play, step, successors
from dicechess.vectors import Position

__version__ = "0.4.0"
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
    "ONE_DIE",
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
    "chances",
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
    "solve",
    "start960",
    "step",
    "successors",
    "svg",
    "turn_tree",
    "unfold",
]
