"""`legal`: whether a player may play a turn. It is asked of legal turns, and of near misses."""

from collections.abc import Iterable, Iterator
from itertools import chain
from random import Random
from typing import Self

from toolz import concat, unique

import dicechess as dc
from dicechess.model.board import is_spent
from dicechess.model.layout import piece_at, pieces
from dicechess.model.move import Moves
from dicechess.oracle.verbs.dice_and_turns import boards_along, by_effects, reread_after
from dicechess.oracle.verbs.moves import WholeTurns
from dicechess.oracle.verbs.request import AfterMoves, Difference, Request, garbage
from dicechess.rules.castling import castle_tried, castles_from
from dicechess.rules.effects import after, make_move
from dicechess.rules.generation import promotions
from dicechess.rules.payment import left_by
from dicechess.rules.victory import is_over
from dicechess.search.choice import allowed_moves, is_legal
from dicechess.slide import LANDING_CHECKS, slide, within_reach
from dicechess.support.values import changed
from dicechess.turns import after_its_roll
from dicechess.validate import failed_checks
from dicechess.vectors import SQUARES, moving_vectors

MOST_MOVES = 4  # in a request
SHARE = 0.25  # of the generated boards, those that are asked


class Legal(AfterMoves):
    verb = "legal"
    takes = "a turn"

    def refusal(self) -> dc.IllegalMove | None:
        """Why the turn is illegal, if it is."""
        try:
            dc.play(self.board, self.turn)
        except dc.IllegalMove as error:
            return error
        return None

    def answer(self) -> str:
        return "yes" if is_legal(after_its_roll(self.board), self.turn) else "no"

    def compare(self, expected: str, actual: str, ignore: frozenset[str]) -> Difference | None:
        if (said := self.gist(actual, ignore)) not in ("yes", "no"):
            raise garbage(actual, "yes or no")
        return None if said == expected else Difference(self, expected, said)

    def gist(self, answer: str, ignore: frozenset[str]) -> str:
        return answer.strip().lower()

    def parts(self, found: Difference) -> Iterator[Request]:
        yield WholeTurns(self.board)

    def tests(self, in_play: Iterable[str]) -> Iterable[str]:
        return ()

    def smaller(self) -> Iterator[Request]:
        """The turn without one of its moves; or the rest of it, after its first."""
        turn = self.turn
        yield from (Legal(self.board, dc.Turn(turn[:n] + turn[n + 1 :])) for n in range(len(turn)))
        if turn[1:] and turn[0] in allowed_moves(self.board, self.board.dice):
            yield Legal(reread_after(self.board, turn[0]), dc.Turn(turn[1:]))

    @classmethod
    def about(cls, board: dc.Board, rng: Random, thorough: bool) -> Iterator[Self]:
        """Valid lines, whole or cut short; and each of those with one wrong move put in."""
        if not (thorough or rng.random() < SHARE):
            return
        walks = [_random_walk(board, rng) for _ in range(12 if thorough else 2)]
        lines = [*unique(dc.Turn(walk[:end]) for walk in walks for end in range(len(walk) + 1))]
        varied = unique(lines, lambda line: (len(line), is_legal(board, line)))
        seen = set[object]()
        misses = concat(_near_misses(board, line, rng, seen) for line in lines)
        turns = unique(chain(varied, by_effects(board, lines), misses))
        yield from (cls(board, dc.Turn(turn[:MOST_MOVES])) for turn in turns)


def _random_walk(board: dc.Board, rng: Random) -> Moves:
    """Valid moves, until none is left. They need not spend as many dice as they could."""
    if is_spent(board) or not (moves := allowed_moves(board, board.dice)):
        return ()
    return (move := rng.choice(moves)), *_random_walk(make_move(board, move, 0), rng)


def _near_misses(start: dc.Board, line: Moves, rng: Random, seen: set[object]) -> Iterator[Moves]:
    """`line`, a move that fails just one check, and valid moves after it: one of each new type.

    After a line like an earlier one, only the moves are tried that depend on what was played.
    """
    board = boards_along(start, line)[-1]
    allowed = () if is_spent(board) else allowed_moves(board, board.dice)
    is_new = (stage := (len(line), board.dice, is_over(board))) not in seen
    seen.add(stage)
    special = start.targets | {move.target for move in line}
    tries = [move for move in _tries(board, rng) if move not in allowed]
    for move in rng.sample(tries, len(tries)):
        piece = piece_at(board, move.origin)
        if is_new or move.target in special or (piece and piece.kind is dc.KING):
            failed = failed_checks(board, move)
            is_special = move.target in start.targets or castle_tried(board, move)
            kind = next(failed, None), len(line), piece and piece.kind, bool(is_special)
            if kind not in seen and not (piece and _fails_again(kind[0], failed)):
                seen.add(kind)
                yield *line, move, *_random_walk(_as_if_valid(board, move), rng)


def _fails_again(first: object, later: Iterator[object]) -> bool:
    """Whether another check fails too. A move along no ray fails all that look at a ray."""
    others = (check for check in later if not (first is within_reach and check in LANDING_CHECKS))
    return any(others)


def _tries(board: dc.Board, rng: Random) -> Iterator[dc.Move]:
    """Moves along each piece's vectors to the edge, with and without a suffix; and a few others."""
    one, other = rng.sample(SQUARES, 2)
    yield dc.Move(one, other)
    for origin, piece in pieces(board):
        steps = concat(slide(vector, origin) for vector in moving_vectors(piece, board.rules))
        targets = [*(step.target for step in steps), rng.choice(SQUARES)]
        for target in targets if piece.color is board.side else targets[:1]:
            if target != origin:
                kinds = promotions(board, piece, target)[-1], None, dc.QUEEN
                yield from (dc.Move(origin, target, kind) for kind in unique(kinds))
        yield from castles_from(board, origin)


def _as_if_valid(board: dc.Board, move: dc.Move) -> dc.Board:
    """The board on which an engine that took `move` would go on."""
    if not piece_at(board, move.origin):
        return board
    if (left := left_by(board.dice, board, move)) is None:
        left = dc.Roll(board.dice[1:])
    return changed(board, **vars(after(board, move)), dice=left, spare=0)
