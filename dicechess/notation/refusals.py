"""Put a refusal into words. The rules have decided; this only says why."""

from itertools import chain

from dicechess.errors import IllegalMove
from dicechess.house.answers import marked
from dicechess.house.kinds import KINDS_OF_RULE, adding_rule, drawing_rule, ending_rule
from dicechess.house.paying import payment_for
from dicechess.model.board import Board
from dicechess.model.layout import blocker, king_square, mover_of
from dicechess.model.move import Move, Turn
from dicechess.model.piece import KINDS
from dicechess.model.rule_names import HOUSE_RULE, Rule
from dicechess.model.rule_set import Rules, is_one_move
from dicechess.notation.rule_sets import other_pieces
from dicechess.rules.attack import all_attackers
from dicechess.rules.castling import castle_tried, castles_from, castling_obstacle
from dicechess.rules.effects import after
from dicechess.rules.generation import allowed_moves, promotions
from dicechess.rules.maximum import complete_sequences, spare_dice
from dicechess.rules.payment import Cost, price
from dicechess.rules.victory import Victory, is_king_taken, is_over, victory
from dicechess.slide import ways_to
from dicechess.support.text import join_with_or
from dicechess.validate import Verdict, broken_rule, verdict_on

OBSTACLES: dict[str, str] = {
    Rule.BLOCKED: "that square is not empty, and a pawn captures only diagonally",
    Rule.OWN_CAPTURE: "a piece of its own colour stands there",
    Rule.PAWN_DIAGONAL: "a pawn moves diagonally only to capture",
    Rule.KING_CAPTURE: "this rule set does not let a king be taken",
    Rule.EN_PASSANT: "a pawn that has moved in this turn may not capture en passant",
    HOUSE_RULE: "this copy of the rules leaves that move out",
}


def nothing_moves(board: Board) -> IllegalMove:
    """The error for a board on which nothing moves."""
    if not is_over(board):
        return IllegalMove(Rule.NOT_ROLLED, "Nothing moves before the dice are rolled.")
    won = victory(board)
    why = f"{won.winner.title()} has won by {won.rule}" if won else None
    why = "a king has been captured" if is_king_taken(board) else why
    why = why or f"it is drawn by {drawing_rule(board)}"
    return IllegalMove(Rule.GAME_OVER, f"The game is over: {why}.")


def house_sentences(rules: Rules) -> dict[str, str]:
    return {rule.name: rule.sentence for rule in marked(rules, *KINDS_OF_RULE)}


def how_it_ends(board: Board, won: Victory) -> str:
    """What a move on `board` does that ends the game, as the rest of a sentence."""
    if won.rule == Rule.KING_CAPTURE:
        return "takes the king and wins."
    does = "wins" if won.winner is board.side else "loses"
    return f"{does} by {won.rule}: {house_sentences(board.rules)[won.rule]}"


def in_dice(cost: Cost) -> str:
    return " and ".join(f"a {kind} die" for kind in sorted(cost, key=KINDS.index, reverse=True))


def house_remarks(board: Board, move: Move) -> dict[str, str]:
    """For a valid move, a sentence for each house rule that ends the turn, adds it or prices it."""
    adder = adding_rule(board, move)
    spent, payer = payment_for(board, move)
    sentences = house_sentences(board.rules)
    does = {
        ending_rule(board, move): "ends the turn",
        adder and adder.name: "is added",
        payer and payer.name: f"spends {in_dice(spent)}",
    }
    return {name: f"{move} {does[name]} by {name}: {sentences[name]}" for name in does if name}


def remark_on(board: Board, move: Move) -> tuple[str | None, str]:
    """For a valid move, the rule that adds it, prices it or ends play with it; and a sentence."""
    remarks = dict[str | None, str](house_remarks(board, move).items())
    if won := victory(after(board, move)):
        remarks = {won.rule: f"{move} {how_it_ends(board, won)}"}
    if marked(board.rules, "pays"):
        spent, payer = payment_for(board, move)
        if not (payer and payer.name in remarks):
            remarks[None] = f"{move} spends {in_dice(spent)}."
    return next(iter(remarks), None), " ".join(remarks.values())


def why_refused(board: Board, move: Move, rule: str) -> str:
    """The sentence for a move that breaks `rule`."""
    origin, target, _ = move
    if sentence := house_sentences(board.rules).get(rule):
        does = "comes after the turn has ended by" if board.ended_by else "breaks"
        if any(each.name == rule for each in marked(board.rules, "changes")):
            does = "would remove its own king by"
        return f"{move} {does} the house rule {rule}: {sentence}"
    match rule:
        case Rule.GAME_OVER | Rule.NOT_ROLLED:
            return nothing_moves(board).sentence
        case Rule.EMPTY_ORIGIN:
            return f"No piece stands on {origin} to go to {target}."
        case Rule.PROMOTION if None in promotions(board, mover_of(board, move), target):
            why = "only a pawn that reaches the last rank, and takes no king there, promotes"
            return f"{move} has a suffix, but {why}."
        case Rule.PROMOTION:
            kinds = promotions(board, mover_of(board, move), target)
            choice = f"a {join_with_or(map(str, kinds))}, as in {Move(origin, target, kinds[-1])}"
            return f"A pawn that reaches {target} becomes {choice}."
        case Rule.CASTLING if castle := castle_tried(board, move):
            why = f"that needs a {price(board, move)[-1][-1]} die too"
            if found := castling_obstacle(board, castle):
                is_gone = found.state == "without a right"
                why = "that right is gone" if is_gone else f"{found.square} is {found.state}"
            return f"The king on {origin} cannot castle to {castle.king.target}: {why}."
        case Rule.SELF_CHECK if king := king_square(reached := after(board, move), board.side):
            attacker = min(all_attackers(reached, king, board.side.other))
            return f"{move} leaves the king on {king} attacked from {attacker}."
    kind = mover_of(board, move).kind
    return f"The {kind} on {origin} cannot reach {target}: {_why_not(board, move, rule)}."


def _why_not(board: Board, move: Move, rule: str) -> str:
    mover = mover_of(board, move)
    ways = ways_to(board.rules, mover, move.origin, move.target)
    kind = mover.kind
    between = [step.target for way in ways for step in way[:-1]]
    castles = castles_from(board, move.origin).values()
    match rule:
        case Rule.NOT_YOUR_PIECE:
            return f"it is {board.side.other}, and {board.side.title()} is to move"
        case Rule.NO_DIE if board.dice and move.promotion and board.rules.die_promotes:
            return f"the die ({board.dice}) shows neither a {kind} nor a {move.promotion}"
        case Rule.NO_DIE if board.dice:
            return f"the unspent dice ({board.dice}) show no {kind}"
        case Rule.NO_DIE:
            return "a turn is one move" if is_one_move(board.rules) else "every die is spent"
        case Rule.NO_SUCH_MOVE if any(move == castle.king for castle in castles):
            return "in Chess960, castling is written as the king moving onto its rook, or as O-O"
        case Rule.NO_SUCH_MOVE if kind in (changed := other_pieces(board.rules)):
            return f"no {kind} moves like that here, where {kind}={changed[kind]}"
        case Rule.NO_SUCH_MOVE:
            return f"no {kind} moves like that"
        case Rule.BLOCKED if square := blocker(board, between):
            return f"{square} is not empty"
    return OBSTACLES.get(rule, f"the rule {rule} refuses it")


def ended_target(start: Board, board: Board, move: Move) -> str | None:
    """The sentence for a capture on a target that has ended since the turn's `start`, if it is."""
    has_ended = move.target in start.targets and move.target not in board.targets
    if has_ended and broken_rule(board, move) is Rule.PAWN_DIAGONAL:
        return f"The en passant target on {move.target} has ended, since its pawn is gone."
    return None


def dead_end(board: Board, move: Move) -> IllegalMove:
    return _too_few_dice(board, f"No turn that goes on with {move} spends enough dice")


def too_short(board: Board, turn: Turn, reached: Board) -> IllegalMove:
    spent = len(board.dice) - len(reached.dice)
    if turn and not board.rules.max_dice:
        why = f"a die is left for {min(allowed_moves(reached, reached.dice))}"
        return IllegalMove(Rule.MAX_DICE, f"The turn cannot stop after {turn}: {why}.")
    claim = f"{turn} spends {spent} of the dice {board.dice}" if turn else "A pass must be forced"
    return _too_few_dice(board, claim)


def _too_few_dice(board: Board, claim: str) -> IllegalMove:
    """The error for a turn that stops early.

    It shows a turn that spends the maximum or, if none does any more, one that wins.
    """
    spare = spare_dice(board)
    full = (each for each in complete_sequences(board) if len(each.left) == spare)
    if not (example := next(chain(full, complete_sequences(board)), None)):
        return IllegalMove(Rule.GAME_OVER, "The game is over: there is no legal move.")
    spent = len(board.dice) - len(example.left)
    does = f"spends {spent}" if spent and not board.rules.one_move else "can be played"
    if is_over(example.reached):
        does += " and takes the king" if is_king_taken(example.reached) else " and ends the game"
    return IllegalMove(Rule.MAX_DICE, f"{claim}, but {Turn(example.moves)} {does}.")


@verdict_on.register
def _worded_verdict(board: Board, move: Move, rule: str | None) -> Verdict:
    if rule:
        return Verdict(False, rule, why_refused(board, move, rule))
    return Verdict(True, *remark_on(board, move))
