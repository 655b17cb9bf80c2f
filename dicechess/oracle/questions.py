"""What to ask about a position: every verb, kept cheap, aimed at what is rare."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from random import Random

import dicechess as dc
from dicechess.board import with_dice
from dicechess.dice import NO_DICE
from dicechess.effects import end_turn
from dicechess.layout import is_over
from dicechess.oracle.features import effects, rules_in_play
from dicechess.oracle.protocol import Request, answer
from dicechess.vectors import FIRST_RANK, SQUARES

MOST_TURNS_PLAYED = 10
MOST_FIRST_TURNS = 30  # in a perft, since each of them costs a search
FEW_PIECES = 7  # all 56 rolls are affordable with so few


@dataclass(frozen=True)
class Case:
    """A position, and the right answer to each request about it."""

    board: dc.Board
    answers: tuple[tuple[Request, str], ...]
    rules: frozenset[str]
    notes: tuple[str, ...] = ()


def case_of(board: dc.Board, requests: Collection[Request], notes: tuple[str, ...] = ()) -> Case:
    answers = tuple((request, answer(request)) for request in dict.fromkeys(requests))
    return Case(board, answers, frozenset(rules_in_play(board)), notes)


def requests_about(
    board: dc.Board, seed: str, verbs: Collection[str], *, thorough: bool
) -> list[Request]:
    """Each verb has its own chance, so that leaving one out changes no other."""
    return [
        request
        for verb, ask in ASKERS.items()
        if verb in verbs and (verb in ("moves", "turns") or not is_over(board))
        for request in ask(board, Random(f"{seed} {verb}"), thorough)
    ]


def probes(rules: dc.Rules) -> list[Request]:
    """An easy request of each form, to learn what an engine supports."""
    board = dc.parse("7k/8/8/8/8/8/P7/K7", rules=rules)
    rolled = with_dice(board, dc.Roll([dc.PAWN, dc.KNIGHT, dc.BISHOP][: rules.dice]))
    return [
        *(Request(verb, rolled) for verb in ("moves", "pseudo", "turns")),
        Request("play", rolled, "a2a3"),
        Request("attackers", board, "b3 w"),
        Request("odds", board),
        *(Request("perft", board, plies) for plies in ("1", str(rolled.dice)) if plies),
    ]


def unrolled(board: dc.Board) -> dc.Board:
    return with_dice(board, NO_DICE)


def _pseudo(board: dc.Board, chance: Random, thorough: bool) -> Iterator[Request]:
    yield Request("pseudo", board)
    yield Request("pseudo", unrolled(board))


def _moves(board: dc.Board, chance: Random, thorough: bool) -> Iterator[Request]:
    yield Request("moves", board)


def _turns(board: dc.Board, chance: Random, thorough: bool) -> Iterator[Request]:
    yield Request("turns", board)


def with_at_most(turns: int, board: dc.Board, chance: Random) -> dc.Board:
    """`board` with dice taken away until it has no more turns than that, or one die."""
    while len(board.dice) > 1 and dc.legal_turns(board)[turns : turns + 1]:
        board = with_dice(board, dc.Roll(chance.sample(board.dice, len(board.dice) - 1)))
    return board


def _play(board: dc.Board, chance: Random, thorough: bool) -> Iterator[Request]:
    """Each next turn is the one that adds the most effects to those already played."""
    idle = [kind for kind in dc.Kind if not dc.moves_of_kind(board, kind)]
    if idle and board.rules.dice:
        yield Request(
            "play", with_dice(board, dc.Roll([chance.choice(idle)] * board.rules.dice)), "pass"
        )
    board = with_at_most(2000, board, chance)
    turns = list(dc.legal_turns(board))
    sample = chance.sample(turns, min(len(turns), 300 if thorough else 60))
    unseen = {turn: effects(board, turn) for turn in sample}
    for _ in range(MOST_TURNS_PLAYED * (3 if thorough else 1)):
        best = max(unseen, key=lambda turn: len(unseen[turn]), default=None)
        if best is None or not unseen[best]:
            return
        yield Request("play", board, str(best))
        unseen = {turn: new - unseen[best] for turn, new in unseen.items()}


def _attackers(board: dc.Board, chance: Random, thorough: bool) -> Iterator[Request]:
    for color in dc.Color:
        marked = [*dc.pieces(board), *sorted(board.targets)]
        busiest = max(marked, key=lambda square: len(dc.all_attackers(board, square, color)))
        file, rank = chance.choice(marked)
        near = dc.Position((file + chance.randint(-1, 1)) % 8, (rank + chance.randint(-1, 1)) % 8)
        others = (
            marked if thorough else [chance.choice([chance.choice(marked), chance.choice(SQUARES)])]
        )
        for square in (busiest, near, *others):
            yield Request("attackers", unrolled(board), f"{square} {color[0]}")


def _can_afford_all_rolls(board: dc.Board, chance: Random, thorough: bool, share: float) -> bool:
    is_small = len(dc.pieces(board)) <= FEW_PIECES and len(dc.all_moves(board)) <= 20
    return is_small and chance.random() < (3 * share if thorough else share)


def _odds(board: dc.Board, chance: Random, thorough: bool) -> Iterator[Request]:
    if _can_afford_all_rolls(board, chance, thorough, 0.15):
        yield Request("odds", unrolled(board))


def _perft(board: dc.Board, chance: Random, thorough: bool) -> Iterator[Request]:
    if not board.rules.dice:
        yield Request("perft", board, "2")
        if len(dc.all_moves(board)) <= 25 and len(dc.pieces(board)) <= FEW_PIECES + 2:
            yield Request("perft", board, "3")  # the mover's own rights show only at its next move
        return
    if not (thorough or board.rights or chance.random() < 0.4):
        return
    first = with_at_most(MOST_FIRST_TURNS, board, chance).dice
    second = useful_roll(board, board.side.other, chance.choice((1, 1, 2, 3)), chance)
    reply = with_dice(end_turn(board), second)
    second = with_at_most(3000 // len(dc.legal_turns(with_dice(board, first))), reply, chance).dice
    yield Request("perft", unrolled(board), f"{first},{second}")
    if len(dc.all_moves(board)) <= 20 and chance.random() < 0.2:
        # The mover's own rights and targets show only at its next turn.
        short = [dc.Roll([chance.choice(dice)]) for dice in (first, second)]
        rolls = (*short, useful_roll(board, board.side, 1, chance))
        yield Request("perft", unrolled(board), ",".join(map(str, rolls)))
    if _can_afford_all_rolls(board, chance, thorough, 0.1):
        yield Request("perft", unrolled(board), "1")


def useful_roll(board: dc.Board, color: dc.Color, count: int, chance: Random) -> dc.Roll:
    """Dice that mostly show pieces which `color` has."""
    may_castle = any(rook.rank == FIRST_RANK[color] for rook in board.rights)
    if may_castle and board.rules.dice > 1 and chance.random() < 0.6:
        return dc.Roll([dc.ROOK, dc.KING])
    kinds = [piece.kind for piece in dc.pieces(board).values() if piece.color is color]
    options = [*kinds, *kinds, chance.choice(list(dc.Kind))]
    return dc.Roll(chance.choices(options, k=min(count, board.rules.dice)))


ASKERS: dict[str, Callable[[dc.Board, Random, bool], Iterator[Request]]] = {
    "pseudo": _pseudo,
    "moves": _moves,
    "turns": _turns,
    "play": _play,
    "attackers": _attackers,
    "odds": _odds,
    "perft": _perft,
}
