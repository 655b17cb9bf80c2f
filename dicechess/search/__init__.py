"""The fast searches. Each equals a plain function, and `choice` is the only way in.

A layout is one integer, and a move is `bits & keep | put`. Each piece on each square has a table
of its moves, by what it can see. Every move, price, effect and attack in a table comes from a law.
The searches know only how the laws fit together:

- a piece's moves are those along its rays, and its castlings;
- a ray ends at its first piece, of which only the colour matters, and whether it is a king;
- what a move changes on one square does not depend on the other squares;
- only a promotion or a house rule brings a kind of piece that the mover lacks;
- only an attacked king makes a move unsafe, or can be taken without a house rule;
- a house rule that restricts only takes moves away, and one that pays only sets their prices;
- a house rule answers alike on all layouts that agree in what it reads.

Read them in this order:

bits       a layout as an integer
options    a move with its price and its effect; dice that know what each price leaves
pieces     the table of one piece on one square; who can attack a square
tables     all tables of a rule set: the allowed moves
watching   the answers of a house rule, filed under what it read
house      the tables under house rules
turns      listing, checking, drawing and playing a turn
plies      the rolls that are left below a node
counting   perft
wins       the turns and the rolls that win
cutoffs    expectimax that stops where the rest cannot matter
ranking    the best few turns
"""
