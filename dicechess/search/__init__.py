"""The fast searches. `choice` is the only way in.

They get every move, price and attack from the rules, but know how those fit together:

- a piece's moves are those along its vectors, and its castlings;
- each move spends a die of its piece's kind, and only a promotion or a house rule brings a kind;
- only an attacked king makes a move unsafe, or can be taken;
- a house rule that restricts only takes moves away;
- the game ends by a move onto a king, or by a change in what a house rule that wins has read.

Five words are used throughout. Each has its module, and this is the order in which to read them:

facts            a layout as a tuple of numbers
placed piece     a piece on a cell, as one number
option           a move, with what it costs and what it changes
dice left        the unspent dice, which remember what each price leaves of them
interned layout  the one object for all equal layouts, which keeps what is found out about them

Then come `turns` and `rollouts`; `plies`, `tallies` and `perft`, which count;
and `wins`, `cutoffs` and `ranking`.
"""
