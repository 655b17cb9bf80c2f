"""Searches. They get every move, price and attack from the rules, but know how those fit together:

- a piece's moves are those along its vectors, and its castlings;
- each move spends a die, and only a move onto a king ends the game;
- only an attacked king makes a move unsafe, or can be taken.

Read options, sights, purses, threats, known and turns; then plies, tallies and perft; then wins
and cutoffs.
"""

from dicechess.shortcuts.searches import cutoffs, perft, turns, wins

SEARCHES = (
    turns.attackers_in_line,
    turns.allowed_from_memory,
    turns.fewest_left_by_purse,
    turns.finishes_in_bulk,
    turns.wins_in_bulk,
    turns.first_moves,
    turns.count_in_bulk,
    perft.count_each_position_once,
    wins.hunt_for_all_rolls,
    cutoffs.value_with_cutoffs,
    cutoffs.best_with_cutoffs,
)
