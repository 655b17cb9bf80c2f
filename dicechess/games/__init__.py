"""Whole games: as values, as records, and played out by functions.

>>> game = add(new(dc.START), "PBQ", "e4 Qh5 Bc4")
>>> print(game)
1. (PBQ) e4 Qh5 Bc4
"""

from dicechess.games.comparing import compare
from dicechess.games.game import Game, add, new
from dicechess.games.matches import match, playouts
from dicechess.games.players import computer, quick_player, random_player
from dicechess.games.playing import playout
from dicechess.games.replaying import parse, read
from dicechess.games.reviewing import Remark, Review, review
from dicechess.games.scores import Match
from dicechess.games.steering import player
from dicechess.games.throwing import throw
from dicechess.games.writing import write

__all__ = [
    "Game",
    "Match",
    "Remark",
    "Review",
    "add",
    "compare",
    "computer",
    "match",
    "new",
    "parse",
    "player",
    "playout",
    "playouts",
    "quick_player",
    "random_player",
    "read",
    "review",
    "throw",
    "write",
]
