"""For each DFEN with dice on standard input, a turn as a JSON list of moves."""

import json
import sys
from random import Random

import dicechess as dc
from dicechess import games

for dfen in sys.stdin:
    turn = games.computer(dc.parse(dfen), Random())
    print(json.dumps([str(move) for move in turn]), flush=True)
