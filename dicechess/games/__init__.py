"""Whole games: as values, as records, and played out by functions.

>>> game = add(new(dc.START), "PBQ", "e4 Qh5 Bc4")
>>> print(game)
1. (PBQ) e4 Qh5 Bc4
"""

from dicechess.facade.places import publish
from dicechess.games.game import Game, Played, _restored, add, new
from dicechess.games.matches import Match, match, playout
from dicechess.games.players import computer, random_player
from dicechess.games.replaying import read
from dicechess.games.sheets import parse
from dicechess.games.writing import write

__all__ = [
    "Game",
    "Match",
    "add",
    "computer",
    "match",
    "new",
    "parse",
    "playout",
    "random_player",
    "read",
    "write",
]


publish(__name__, (Played, _restored))
