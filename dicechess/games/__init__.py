"""Whole games: as values, as records, and played out by functions.

>>> game = add(new(dc.START), "PBQ", "e4 Qh5 Bc4")
>>> print(game)
1. (PBQ) e4 Qh5 Bc4
"""

from dicechess.facade.places import publish
from dicechess.games.game import Game, _restored, add, new
from dicechess.games.history import Comment, Played
from dicechess.games.matches import Match, match, playouts
from dicechess.games.players import computer, random_player
from dicechess.games.playing import playout
from dicechess.games.replaying import parse, read
from dicechess.games.reviewing import Remark, Review, review
from dicechess.games.writing import write
from dicechess.plumbing.mappings import FrozenMapping

__all__ = [
    "Game",
    "Match",
    "Remark",
    "Review",
    "add",
    "computer",
    "match",
    "new",
    "parse",
    "playout",
    "playouts",
    "random_player",
    "read",
    "review",
    "write",
]


publish(__name__, (Played, Comment, FrozenMapping, _restored), former_places=["sheets"])
