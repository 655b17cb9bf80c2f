"""Why a turn is legal or not, and where a piece can go. The rules decide; this only tells it."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain

from toolz import concat

from dicechess.errors import IllegalMove
from dicechess.house.answers import marked
from dicechess.house.kinds import adding_rule
from dicechess.house.paying import payment_for
from dicechess.model.board import Board
from dicechess.model.layout import piece_at, pieces
from dicechess.model.move import Move, Turn
from dicechess.model.piece import Color, Piece
from dicechess.model.rule_names import Rule
from dicechess.model.rule_set import is_one_move
from dicechess.moves import dice_moves, moves_from
from dicechess.notation.refusals import house_remarks, house_sentences, how_it_ends, in_dice
from dicechess.notation.san import checked_move, vectors_of, write_line, write_san
from dicechess.pictures.drawing import draw
from dicechess.pictures.pages import image, text_block
from dicechess.rules.attack import all_attackers
from dicechess.rules.castling import castle_of, castle_tried, castles_from
from dicechess.rules.generation import piece_moves
from dicechess.rules.maximum import sequences
from dicechess.rules.payment import cost_paid, price
from dicechess.rules.rolling import awaits_roll
from dicechess.rules.victory import is_king_taken, victory
from dicechess.search.choice import spare_dice
from dicechess.slide import valid_slides
from dicechess.support.text import first_and_more
from dicechess.support.values import read_or_none
from dicechess.teaching.nearest import nearest_turns
from dicechess.teaching.principles import principle
from dicechess.teaching.rays import describe_ray, named
from dicechess.turns import legal_moves, play, step
from dicechess.validate import validate
from dicechess.vectors import Position, moving_vectors

MOST_SHOWN = 12


@dataclass(frozen=True, repr=False)
class Explanation:
    """It prints as its `lines`. If a turn is illegal, `rule` names what it breaks."""

    lines: tuple[str, ...]
    rule: str | None = None
    nearest: tuple[Turn, ...] = ()
    _scene: tuple[Board, Turn, tuple[Position, ...]] | None = field(default=None, compare=False)

    @property
    def legal(self) -> bool:
        return self.rule is None

    def __repr__(self) -> str:
        return "\n".join(self.lines)

    def _repr_html_(self) -> str:
        picture = image(draw(*self._scene), self.lines[0]) if self._scene else ""
        return f"<div>{picture}{text_block(self.lines)}</div>"


def explain_turn(
    board: Board, moves: Sequence[Callable[[Board], Move]], may_stop: bool
) -> Explanation:
    """Explain a turn move by move.

    Each of `moves` reads itself on the board that it meets, as SAN must.
    """
    lines = [_situation(board)]
    turn = Turn()
    now = board
    try:
        for number, read in enumerate(moves, 1):
            turn = Turn((*turn, read(now)))
            lines += _told(now, turn[-1], number)
            now = checked_move(now, turn[-1], board)
        lines += [] if turn or awaits_roll(board) else _idle_dice(board)
        play(board, turn)
    except IllegalMove as error:
        if error.rule == Rule.MAX_DICE and turn:
            is_good, told = _prospects_after(board, turn)
            if is_good and may_stop:
                return Explanation((*lines, *told), _scene=(board, turn, ()))
            lines += told
        rest = Turn(filter(None, (read_or_none(read, now) for read in moves[len(turn) :])))
        return _refused(board, Turn(turn + rest), error, lines)
    return Explanation((*lines, f"Legal: {_why_legal(board, turn, now)}"), _scene=(board, turn, ()))


def _prospects_after(board: Board, turn: Turn) -> tuple[bool, list[str]]:
    """For valid moves that spend too few dice: whether the turn can still be finished, and why."""
    now = board
    for played, move in enumerate(turn, 1):
        try:
            now = step(now, move)
        except IllegalMove:
            return False, [_shut_in(checked_move(now, move), write_line(board, turn[:played]))]
    following = [write_san(now, move) for move in legal_moves(now)]
    return True, [
        f"{write_line(board, turn)} is good so far, with {' and '.join(now.dice)} still to spend.",
        f"What can follow: {first_and_more(following, MOST_SHOWN)}.",
    ]


def _shut_in(stuck: Board, moves: str) -> str:
    """Which of the dice that are left no sequence can spend any more."""
    spent = (Counter(stuck.dice) - Counter(each.left) for each in sequences(stuck, stuck.dice))
    usable = set(concat(spent))
    own = {piece.kind for _, piece in pieces(stuck) if piece.color is stuck.side}
    idle = [kind for kind in dict.fromkeys(stuck.dice) if kind not in usable]
    shut = [kind for kind in idle if kind in own]
    if shut and stuck.rules.house:
        return f"After {moves} the rules leave no move for the {' or the '.join(shut)}."
    if shut:
        verb = "is" if len(shut) == 1 else "are"
        kinds = " and the ".join(shut)
        return f"After {moves} the {kinds} {verb} shut in for the rest of the turn."
    if idle:
        return f"After {moves} there is no {' and no '.join(idle)} to move."
    return f"After {moves} no order of moves spends enough of the dice {stuck.dice}."


def _refused(board: Board, turn: Turn, error: IllegalMove, lines: list[str]) -> Explanation:
    nearest = () if awaits_roll(board) else nearest_turns(board, turn)
    verdict = [f"Illegal ({error.rule}): {error}"]
    if error.rule not in house_sentences(board.rules):  # whose refusal has its sentence
        verdict.append(f"The rule: {principle(error.rule, board.rules)}")
    advice = ["The nearest legal turns: " + "  ".join(map(str, nearest))] if nearest else []
    return Explanation((*lines, *verdict, *advice), error.rule, nearest, (board, turn, ()))


def _situation(board: Board) -> str:
    dice = f" with the dice {', '.join(board.dice)}" if board.dice else ""
    return f"{board.side.title()} is to move{dice}."


def _told(board: Board, move: Move, number: int) -> Iterator[str]:
    piece = piece_at(board, move.origin)
    if not validate(board, move):
        yield f"{number}. {move} is refused."
    else:
        yield f"{number}. {write_san(board, move)} ({move}){_paid(board, move)}."
        yield from (f"   {each}" for each in house_remarks(board, move).values())
        if castle := castle_of(board, move):
            yield f"   It castles: the rook goes from {castle.rook.origin} to {castle.rook.target}."
    if piece and not castle_tried(board, move):
        for vector in vectors_of(board, move):
            ray = describe_ray(board, piece, move.origin, vector)
            yield f"   The {piece.kind}'s ray along {ray}."


def _paid(board: Board, move: Move) -> str:
    spent, payer = payment_for(board, move)
    if spent and not (payer or cost_paid(board.dice, price(board, move))):
        return " needs no die of its own, since doubles are wild"
    return f" spends {in_dice(spent)}" if spent else ""


def _why_legal(board: Board, turn: Turn, after: Board) -> str:
    if not turn:
        return "no move is possible, so the pass is forced."
    if is_king_taken(after):
        return "it takes the king, which wins at once."
    if won := victory(after):
        return f"it {how_it_ends(board, won)}"
    if after.ended_by:
        return f"the house rule {after.ended_by} ends the turn."
    if is_one_move(board.rules):
        return "a turn is one move."
    if not board.rules.max_dice:
        return "no die is left that can be spent."
    spent = len(board.dice) - spare_dice(board)
    return f"it spends {spent} of the dice {board.dice}, and no turn spends more."


def _idle_dice(board: Board) -> Iterator[str]:
    """For each die, whether it can be spent as the turn's first."""
    for kind in dict.fromkeys(board.dice):
        squares = [at for at, piece in pieces(board) if piece == Piece(board.side, kind)]
        own = (move for at in squares for move in moves_from(board, at))
        paid = (each for each in dice_moves(board) if kind in payment_for(board, each)[0])
        mine = () if marked(board.rules, "pays") else own
        move = next(filter(partial(validate, board), chain(mine, paid)), None)
        why_not = " and leave its king safe" if board.rules.self_check else ""
        why_not += " under the house rules" if board.rules.house else ""
        stuck = f"no {kind} can move{why_not} (see {' '.join(map(str, squares))})"
        why = f"{move} would spend it" if move else stuck if squares else f"there is no {kind}"
        yield f"The {kind} die: {why}."


def explain_square(board: Board, square: Position) -> Explanation:
    piece = piece_at(board, square)
    attackers = (
        f"{color.title()} {'defends' if piece and piece.color is color else 'attacks'} it from "
        f"{' '.join(map(str, sorted(found)))}."
        for color in Color
        if (found := list(all_attackers(board, square, color)))
    )
    if not piece:
        return Explanation((f"{square} is empty.", *attackers), _scene=(board, Turn(), (square,)))
    vectors = moving_vectors(piece, board.rules)
    rays = (f"   {describe_ray(board, piece, square, vector)}" for vector in vectors)
    title = f"The {named(piece)} on {square} has these rays, as (files, ranks):"
    reached = tuple(step.target for step in valid_slides(board, square, vectors))
    added = _added_moves(board, piece, square)
    more = (f"The house rule {name} adds {' '.join(map(str, added[name]))}." for name in added)
    lines = (title, *rays, *more, *_prospects(board, piece, square), *attackers)
    reached += tuple(move.target for move in concat(added.values()))
    return Explanation(lines, _scene=(board, Turn(), reached))


def _added_moves(board: Board, piece: Piece, square: Position) -> dict[str, list[Move]]:
    """The moves of a piece that house rules add, by the rule's name."""
    own = replace(board, side=piece.color)
    adders = ((adding_rule(own, move), move) for move in sorted({*piece_moves(own, piece, square)}))
    added: dict[str, list[Move]] = {}
    for rule, move in adders:
        if rule:
            added.setdefault(rule.name, []).append(move)
    return added


def _prospects(board: Board, piece: Piece, square: Position) -> Iterator[str]:
    """Which of its moves can be played now, and what refuses each of the others."""
    if awaits_roll(board):
        return
    castlings = sorted(castles_from(board, square), reverse=True)
    legal = [move for move in legal_moves(board) if move.origin == square]
    yield f"Legal now: {' '.join(map(str, legal)) or 'none'}."
    if piece.color is not board.side:
        yield f"   {Rule.NOT_YOUR_PIECE}: {board.side.title()} is to move."
        return
    refused: dict[str, str] = {}
    for move in dict.fromkeys([*moves_from(board, square), *castlings]):
        try:
            step(board, move)
        except IllegalMove as error:
            refused.setdefault(error.rule, f"   {error.rule}: {error}")
    yield from refused.values()
