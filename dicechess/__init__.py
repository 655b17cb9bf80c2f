"""Dice Chess, defined by pure functions on immutable values.

>>> import dicechess as dc
>>> board = dc.roll(dc.START, "PBQ")
>>> dc.dfen(dc.play(board, "e2e4 d1h5 f1c4"))
'rnbqkbnr/pppppppp/8/7Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq e3 2 1'
"""

from dicechess import attacks, house, moves, odds, slide, tree, turns, validate, vectors
from dicechess.attacks import in_check, is_attacked
from dicechess.board import Board
from dicechess.dice import Roll, parse_dice
from dicechess.endgames.solving import solve
from dicechess.ending import Outcome, outcome
from dicechess.errors import DiceChessError, IllegalMove, LimitError, ParseError
from dicechess.facade import former_places as _former
from dicechess.facade.analysis import Analysis, analyse
from dicechess.facade.boards import START, diagram, parse, roll
from dicechess.facade.editing import edit, fen, key, mirror, turn_tree
from dicechess.facade.queries import (
    all_attackers,
    all_moves,
    chances,
    dice_moves,
    first_attackers,
    hanging,
    legal_moves,
    moves_from,
    moves_of_kind,
    piece_at,
    pieces,
    rolls,
    successors,
)
from dicechess.facade.starts import start960
from dicechess.facade.teaching import explain, san, svg
from dicechess.facade.trees import map_tree, perft, prune, unfold
from dicechess.move import Move, Turn, parse_move
from dicechess.odds import king_capture_odds, pass_odds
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
from dicechess.plumbing.modules import NotAFunction as _NotAFunction
from dicechess.rules import (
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
from dicechess.shortcuts import use_all_that_fit as _use_shortcuts
from dicechess.text.dfen import dfen
from dicechess.text.explanations import Explanation
from dicechess.text.notation import parse_turn
from dicechess.tree import GameTree, fold
from dicechess.turns import legal_turns, play, step
from dicechess.vectors import Position, parse_square

__version__ = "0.1.0"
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


for _module in (attacks, house, moves, odds, slide, tree, turns, validate, vectors):
    _module.__class__ = _NotAFunction
_former.answer_at(__name__, _former.FORMER_PLACES, **_former.MOVED)
_use_shortcuts()
