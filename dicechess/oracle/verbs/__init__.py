"""The verbs of the line protocol. Each is a kind of Request, with all that is particular to it."""

from dicechess.oracle.verbs.attackers import Attackers
from dicechess.oracle.verbs.counts import Odds, Perft
from dicechess.oracle.verbs.legal import Legal
from dicechess.oracle.verbs.moves import FirstMoves, Next, Pseudo, WholeTurns
from dicechess.oracle.verbs.play import Play
from dicechess.oracle.verbs.request import Request
from dicechess.oracle.verbs.successors import Successors

_ALL = (Pseudo, FirstMoves, WholeTurns, Play, Attackers, Odds, Perft, Next, Successors, Legal)
VERBS: dict[str, type[Request]] = {each.verb: each for each in _ALL}
