"""Name a symptom by the table of situations, and put it in words."""

from collections.abc import Hashable, Iterable
from functools import reduce
from itertools import islice

import dicechess as dc
from dicechess.laws.effects import after_turn
from dicechess.laws.refusals import house_sentences
from dicechess.odds import short_wins
from dicechess.oracle.diagnosis.symptoms import Manner, Symptom, Way
from dicechess.oracle.engines.base import UNSUPPORTED
from dicechess.oracle.situations import COMMON, SITUATIONS
from dicechess.oracle.verbs.counts import Odds
from dicechess.oracle.verbs.moves import Pseudo, WholeTurns
from dicechess.state.board import with_dice
from dicechess.state.victory import victory
from dicechess.support.tidy import either
from dicechess.terms.names import Rule
from dicechess.terms.rules import marked
from dicechess.text.dfen import COUNTERS, fields_of
from dicechess.validate import validate

FIELD_RULES = {
    "side": "side-to-move",
    "rights": Rule.CASTLING,
    "targets": Rule.EN_PASSANT,
    "clock": "clock",
    "move-number": "move-number",
    "dice": Rule.NO_DIE,
}
ENDS = ("king-capture", "finished")  # most counts meet these
OF_A_PIECE = (Rule.NO_SUCH_MOVE, Rule.BLOCKED, Rule.OWN_CAPTURE)


def _rule_of(situations: Iterable[str]) -> str | None:
    """Where several rare ones meet, en passant is the likeliest culprit, as it has a memory."""
    rules = [SITUATIONS[name].rule for name in situations if name not in COMMON]
    return Rule.EN_PASSANT if Rule.EN_PASSANT in rules else next(iter(rules), None)


def rule_behind(symptom: Symptom) -> str:
    """What shrinking could not take away is likely to matter."""
    board, earlier = symptom.difference.board, _rule_of(symptom.earlier)
    suspect = _rule_of(symptom.situations) or earlier
    match symptom.manner:
        case Manner(Way.INVALID, Rule.PAWN_DIAGONAL) if (
            board.targets or "double-step" in symptom.earlier
        ):
            return Rule.EN_PASSANT
        case Manner(Way.INVALID, rule):
            is_special = rule == Rule.GAME_OVER or rule in house_sentences(board.rules)
            return rule if is_special else earlier or rule
        case Manner(Way.MISSING):
            return _of_a_missing_line(symptom, suspect)
        case Manner(Way.SHORT):
            return Rule.MAX_DICE if board.rules.dice else Rule.SELF_CHECK
        case Manner(Way.ATTACKERS):
            return "attacks"
        case Manner(Way.FIELD, field):
            return FIELD_RULES.get(field) or suspect or Rule.NO_SUCH_MOVE
        case Manner(Way.COUNT, Odds.verb):
            return _way_to_win(board) if marked(board.rules, "wins") else Rule.KING_CAPTURE
        case Manner(Way.COUNT):
            met = [each for each in symptom.request.situations() if each not in ENDS]
            return suspect or _rule_of(met) or "perft"
        case Manner(Way.REFUSAL) if not symptom.difference.actual.startswith(UNSUPPORTED):
            return suspect or ("clock" if board.clock else "protocol")
    return "protocol"


def _way_to_win(board: dc.Board) -> str:
    """A house rule, if some roll wins by one."""
    ends = (after_turn(with_dice(board, roll), turn) for roll, turn in short_wins(board).items())
    ways = (won.rule for won in map(victory, ends) if won)
    return next((way for way in ways if way != Rule.KING_CAPTURE), Rule.KING_CAPTURE)


def _of_a_missing_line(symptom: Symptom, suspect: str | None) -> str:
    board, last = symptom.boards[0], symptom.boards[-1]
    if last.dice and board.rules.dice > 1 and not isinstance(symptom.request, Pseudo):
        return Rule.MAX_DICE  # a die that the line does not spend matters
    if symptom.is_pseudo_right and len(symptom.moves) == 1 and board.rules.dice > 1:
        return Rule.MAX_DICE  # the engine knows the move, and drops it
    if "check" in symptom.situations and suspect in (None, Rule.EN_PASSANT):
        return Rule.SELF_CHECK
    if suspect:
        return suspect
    if len(symptom.moves) > 1:
        return Rule.NO_DIE if len(set(board.dice)) < len(board.dice) else Rule.MAX_DICE
    if board.targets:
        return Rule.EN_PASSANT
    kings = (at for at, (_, kind) in dc.pieces(board).items() if kind is dc.KING)
    needed = {*symptom.moves[0][:2], *kings}
    return Rule.NO_SUCH_MOVE if needed >= set(dc.pieces(board)) else Rule.BLOCKED


def is_certain(symptom: Symptom) -> bool:
    """Only where `validate` refuses the engine's move by that rule, or one field differs."""
    way, subject, _ = symptom.manner
    if way is Way.FIELD:
        return len(symptom.difference.fields) == 1 and subject in FIELD_RULES
    return way is Way.INVALID and subject == rule_behind(symptom)


def group_of(symptom: Symptom) -> Hashable:
    """Shrunk symptoms are one finding if they agree in manner, in name, and in what they need.

    That is their narrowest situation; or, for one ordinary move, its piece.
    """
    manner, name = symptom.manner, rule_behind(symptom)
    if symptom.way is Way.ATTACKERS:
        return manner, symptom.mover
    if symptom.way in (Way.REPEATED, Way.CUT_SHORT, Way.COUNT) or name in COUNTERS:
        return manner
    if symptom.way is Way.REFUSAL:
        return manner, name, symptom.request.verb if name == "protocol" else None
    if name == Rule.MAX_DICE:
        return manner, name, "king-capture" in symptom.request.situations()
    if is_of_one_piece(symptom):
        return manner, name, symptom.mover
    narrowest = next((each for each in SITUATIONS if each in symptom.rare), None)
    is_of_the_last_move = symptom.way is Way.MISSING and narrowest in symptom.situations
    return manner, name, narrowest, is_of_the_last_move


def is_of_one_piece(symptom: Symptom) -> bool:
    return len(symptom.moves) == 1 and not symptom.rare and rule_behind(symptom) in OF_A_PIECE


def sentence_for(symptom: Symptom) -> str:
    found, item = symptom.difference, symptom.item
    match symptom.manner:
        case Manner(Way.INVALID):
            why = validate(symptom.boards[-1], symptom.moves[-1]).sentence
            return f"The engine lists {item}, which is illegal. {why}"
        case Manner(Way.MISSING) if len(symptom.moves) > len(item.split(",")):
            turn = dc.Turn(symptom.moves)
            return f"The engine omits {item}, which is legal, as in the turn {turn}."
        case Manner(Way.MISSING):
            return f"The engine omits {item}, which is legal."
        case Manner(Way.SHORT) if item in found.missing:
            return "The engine does not pass, though it has no move."
        case Manner(Way.SHORT):
            return f"The engine lists {item}, which is illegal. {_why_too_short(symptom)}".strip()
        case Manner(Way.CUT_SHORT):
            size, whole = (len(each.split()) for each in (found.actual, found.expected))
            return f"The engine's list is cut short: it has {size:,} of the {whole:,} items."
        case Manner(Way.REPEATED):
            return f"The engine lists {item} more than once."
        case Manner(Way.ATTACKERS, does):
            return f"Of the attackers of {symptom.request.argument[:2]}, the engine {does} {item}."
        case Manner(Way.FIELD, field):
            right, given = (fields_of(each).get(field) for each in (found.expected, found.actual))
            told = f"the field '{field}' is {given or 'missing'}, and should be {right}"
            return f"After {symptom.request.argument}, {told}."
        case Manner(Way.COUNT) if item:
            return f"The engine is wrong about reaching {item}."
        case Manner(Way.COUNT, verb):
            hint = " Look at make and unmake." if symptom.request.reach.plies[1:] else ""
            hint = f" That is of 216 throws. {_wins(found.board)}" if verb == Odds.verb else hint
            return f"The engine counts {found.actual[:100]}, and the rules {found.expected}.{hint}"
    if not found.actual.startswith(UNSUPPORTED):
        return "The engine refuses a valid request."
    rare = (name for name in found.request.situations() if name not in COMMON)
    ways = either(f"--ignore {name}" for name in (found.request.verb, *islice(rare, 1)))
    return f"The engine must answer this form of request. {ways} would leave it out."


def _wins(board: dc.Board) -> str:
    wins = [f"{roll} ({turn})" for roll, turn in short_wins(board).items()]
    return f"The rolls that win: {', '.join(wins)}." if wins else "No roll wins."


def _why_too_short(symptom: Symptom) -> str:
    board, moves = symptom.difference.board, symptom.moves
    try:
        if isinstance(symptom.request, WholeTurns):
            dc.play(board, dc.Turn(moves))
        reduce(dc.step, moves, board)
    except dc.IllegalMove as error:
        return str(error)
    return ""
