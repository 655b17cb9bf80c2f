"""For each DFEN with dice on standard input, a turn as a JSON list of moves: bot.py [RULES]"""

import json
import sys
from random import Random

import dicechess as dc
from dicechess import games

rules = sys.argv[1] if sys.argv[1:] else "dice"
for dfen in sys.stdin:
    turn = games.computer(dc.parse(dfen, rules=rules), Random(dfen))
    print(json.dumps([str(move) for move in turn]), flush=True)
