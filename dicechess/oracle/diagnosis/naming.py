"""Name a symptom by the table of situations, and put it in words."""

from collections.abc import Hashable, Iterable
from functools import reduce
from itertools import islice

from toolz import merge

import dicechess as dc
from dicechess.model.board import with_dice
from dicechess.model.rule_names import Rule
from dicechess.notation.dfen import COUNTERS, fields_of
from dicechess.notation.refusals import ended_target, house_remarks
from dicechess.odds import short_wins
from dicechess.oracle.diagnosis.symptoms import ErrorKind, Symptom
from dicechess.oracle.engines.base import UNSUPPORTED
from dicechess.oracle.situations import COMMON, SITUATIONS
from dicechess.oracle.verbs.counts import Odds, Perft
from dicechess.oracle.verbs.legal import Legal
from dicechess.oracle.verbs.moves import LegalLines, WholeTurns
from dicechess.rules.effects import after_turn
from dicechess.rules.ending import DRAWING_CLOCK
from dicechess.support.text import join_with_or
from dicechess.validate import validate

FIELD_RULES = {
    "side": "side-to-move",
    "rights": Rule.CASTLING,
    "targets": Rule.EN_PASSANT,
    "clock": "clock",
    "move-number": "move-number",
    "dice": Rule.NO_DIE,
}
MEETS_EVERYTHING = 50_000  # lines, so no situation tells
ENDS = ("king-capture", "finished")  # most counts meet these


def _rule_of(situations: Iterable[str]) -> str | None:
    """The rule to suspect in these situations.

    Where several rare ones meet, en passant is the likeliest culprit, as it has a memory.
    """
    rules = [SITUATIONS[name].rule for name in situations if name not in COMMON]
    return Rule.EN_PASSANT if Rule.EN_PASSANT in rules else next(iter(rules), None)


def rule_behind(symptom: Symptom) -> str:
    """The name of the rule that a symptom breaks.

    Where no rule names it, it is that of a rare situation which shrinking could not remove.
    """
    request = symptom.request
    rules = request.board.rules
    suspect = _rule_of(symptom.situations)
    is_about_check = rules.self_check and "check" in symptom.situations
    match symptom.manner:
        case ErrorKind.INVALID | ErrorKind.ACCEPTED, rule:
            return rule
        case ErrorKind.FIELD, field:
            return FIELD_RULES.get(field) or suspect or Rule.NO_SUCH_MOVE
        case ErrorKind.ATTACKERS, _:
            return "attacks"
        case ErrorKind.SHORT, _:
            return Rule.SELF_CHECK if rules.self_check and not rules.dice else Rule.MAX_DICE
        case ErrorKind.MISSING, _ if said := merge(
            map(house_remarks, symptom.boards, symptom.moves)
        ):
            return str(next(iter(said)))
        case ErrorKind.MISSING, _ if is_about_check and not suspect:
            return Rule.SELF_CHECK
        case ErrorKind.MISSING, _ if symptom.boards[-1].dice and isinstance(
            request, LegalLines | Legal
        ):
            return Rule.MAX_DICE  # a die that the line does not spend matters
        case ErrorKind.MISSING, _:
            return suspect or (Rule.MAX_DICE if symptom.moves[1:] else Rule.NO_SUCH_MOVE)
        case ErrorKind.COUNT, Odds.verb:
            return min(_ways_to_win(request.board) - {Rule.KING_CAPTURE}, default=Rule.KING_CAPTURE)
        case ErrorKind.COUNT, Perft.verb if int(symptom.difference.expected) > MEETS_EVERYTHING:
            return "perft"
        case ErrorKind.COUNT, _:
            return _rule_of(each for each in request.situations() if each not in ENDS) or "perft"
        case ErrorKind.REFUSAL, _ if not symptom.difference.actual.startswith(UNSUPPORTED):
            return suspect or "protocol"
    return "protocol"


def _ways_to_win(board: dc.Board) -> set[str]:
    ends = (after_turn(with_dice(board, roll), turn) for roll, turn in short_wins(board).items())
    return {won.reason for won in map(dc.outcome, ends) if won}


def is_certain(symptom: Symptom) -> bool:
    """Whether a finding's name is a fact.

    Only where `validate` refuses the engine's move by that rule, or one field differs.
    """
    is_one_field = len(symptom.difference.fields) == 1 and symptom.subject in FIELD_RULES
    return is_one_field or symptom.way in (ErrorKind.INVALID, ErrorKind.ACCEPTED)


def group_of(symptom: Symptom) -> Hashable:
    """Shrunk symptoms are one finding if they agree in manner, in name, and in what they need."""
    if symptom.way is ErrorKind.FIELD and symptom.subject in COUNTERS:
        return symptom.manner, symptom.request.board.clock > DRAWING_CLOCK  # then it overflows
    narrowest = next((each for each in SITUATIONS if symptom.moves and each in symptom.rare), None)
    return symptom.manner, rule_behind(symptom), narrowest or symptom.mover


def sentence_for(symptom: Symptom) -> str:
    found = symptom.difference
    item = symptom.item
    match symptom.manner:
        case ErrorKind.INVALID | ErrorKind.ACCEPTED, _:
            does = "accepts" if isinstance(found.request, Legal) else "lists"
            return f"The engine {does} {item}, which is illegal. {_why_illegal(symptom)}"
        case ErrorKind.MISSING, _ if isinstance(found.request, Legal):
            return f"The engine refuses {item}, which is legal."
        case ErrorKind.MISSING, _ if len(symptom.moves) > len(item.split(",")):
            turn = dc.Turn(symptom.moves)
            return f"The engine omits {item}, which is legal, as in the turn {turn}."
        case ErrorKind.MISSING, _:
            return f"The engine omits {item}, which is legal."
        case ErrorKind.SHORT, _ if item in found.missing:
            return "The engine does not pass, though it has no move."
        case ErrorKind.SHORT, _:
            return f"The engine lists {item}, which is illegal. {_why_too_short(symptom)}".strip()
        case ErrorKind.CUT_SHORT, _:
            size, whole = (len(each.split()) for each in (found.actual, found.expected))
            return f"The engine's list is cut short: it has {size:,} of the {whole:,} items."
        case ErrorKind.REPEATED, _:
            return f"The engine lists {item} more than once."
        case ErrorKind.ATTACKERS, does:
            return f"Of the attackers of {symptom.request.argument[:2]}, the engine {does} {item}."
        case ErrorKind.FIELD, field:
            right, given = (fields_of(each).get(field) for each in (found.expected, found.actual))
            told = f"the field '{field}' is {given or 'missing'}, and should be {right or 'empty'}"
            return f"After {symptom.request.argument}, {told}."
        case ErrorKind.COUNT, _ if item:
            return f"The engine is wrong about reaching {item}."
        case ErrorKind.COUNT, verb:
            hint = " Look at make and unmake." if symptom.request.reach.plies[1:] else ""
            hint = f" That is of 216 throws. {_wins(found.board)}" if verb == Odds.verb else hint
            return f"The engine counts {found.actual[:100]}, and the rules {found.expected}.{hint}"
    if not found.actual.startswith(UNSUPPORTED):
        return "The engine refuses a valid request."
    rare = (name for name in found.request.situations() if name not in COMMON)
    ways = join_with_or(f"--ignore {name}" for name in (found.request.verb, *islice(rare, 1)))
    return f"The engine must answer this form of request. {ways} would leave it out."


def _wins(board: dc.Board) -> str:
    wins = [f"{roll} ({turn})" for roll, turn in short_wins(board).items()]
    return f"The rolls that win: {', '.join(wins)}." if wins else "No roll wins."


def _why_illegal(symptom: Symptom) -> str:
    if symptom.way is ErrorKind.ACCEPTED:
        return _why_too_short(symptom)
    board = symptom.boards[-1]
    move = symptom.moves[-1]
    return ended_target(symptom.boards[0], board, move) or validate(board, move).sentence


def _why_too_short(symptom: Symptom) -> str:
    board = symptom.difference.board
    moves = symptom.moves
    try:
        if isinstance(symptom.request, WholeTurns | Legal):
            dc.play(board, dc.Turn(moves))
        reduce(dc.step, moves, board)
    except dc.IllegalMove as error:
        return str(error)
    return ""
