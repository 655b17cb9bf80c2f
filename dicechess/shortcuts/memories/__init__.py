"""What is remembered. Each memory gets every answer from the plain function."""

from dicechess import (
    attacks,
    betza,
    castling,
    chance,
    dice,
    effects,
    moves,
    payment,
    slide,
    vectors,
    victory,
    worth,
)
from dicechess.move import Move
from dicechess.rules import Rules
from dicechess.shortcuts.memories.arguments import by_arguments, with_the_value
from dicechess.shortcuts.memories.layouts import by_layout
from dicechess.shortcuts.memories.reads import by_reads

MEMORIES = (
    with_the_value(Rules.__hash__),
    by_arguments(Move.__str__),
    by_arguments(betza.reaches_of),
    by_arguments(chance.faces),
    by_arguments(chance.rolls),
    by_arguments(worth.worth),
    by_arguments(vectors.moving_vectors),
    by_arguments(vectors.reach),
    by_arguments(vectors.crossed),
    by_arguments(slide.slide),
    by_arguments(slide.rays),
    by_arguments(slide.ways_to),
    by_arguments(dice.chances_of),
    by_arguments(castling.castle_with),
    by_arguments(castling.span),
    by_arguments(payment.spend),
    by_arguments(payment.has_die),
    by_reads(attacks.attacks),
    by_reads(moves.moves_along),
    by_reads(moves.piece_moves),
    by_reads(victory.house_victory),
)
# The searches have their own way to meet each layout once.
IN_PLACE_OF_SEARCHES = (
    by_layout(effects.after),
    by_layout(moves.allowed_moves),
    by_layout(payment.pay, place=1),
    by_layout(victory.is_over),
)
