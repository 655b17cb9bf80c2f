"""Whole games: as values, as records, and played out by functions.

>>> game = add(new(dc.START), "PBQ", "e4 Qh5 Bc4")
>>> print(game)
1. (PBQ) e4 Qh5 Bc4
"""

from dicechess.games.evaluating import player
from dicechess.games.game import Game, add, new
from dicechess.games.matches.comparing import compare
from dicechess.games.matches.playing import playout
from dicechess.games.matches.running import match, playouts
from dicechess.games.matches.scores import Match
from dicechess.games.players import computer, quick_player, random_player
from dicechess.games.records.replaying import parse, read
from dicechess.games.records.writing import write
from dicechess.games.reviewing import Remark, Review, review
from dicechess.games.throwing import throw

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
