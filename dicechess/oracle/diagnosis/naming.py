"""Name a symptom by the table of situations, and put it in words."""

from collections.abc import Hashable, Iterable
from functools import reduce

import dicechess as dc
from dicechess.oracle.diagnosis.symptoms import Symptom
from dicechess.oracle.situations import COMMON, SITUATIONS
from dicechess.oracle.verbs import Pseudo, WholeTurns
from dicechess.rules import Rule
from dicechess.text.dfen import fields_of
from dicechess.validate import validate

FIELD_RULES = {
    "side": "side-to-move",
    "rights": Rule.CASTLING,
    "targets": Rule.EN_PASSANT,
    "clock": "clock",
    "move-number": "move-number",
}
ENDS = ("king-capture", "finished")  # most counts meet these
COUNTERS = ("clock", "move-number")


def _rule_of(situations: Iterable[str]) -> str | None:
    """Where several rare ones meet, en passant is the likeliest culprit, as it has a memory."""
    rules = [SITUATIONS[name].rule for name in situations if name not in COMMON]
    return Rule.EN_PASSANT if Rule.EN_PASSANT in rules else next(iter(rules), None)


def name_of(symptom: Symptom) -> str:
    """What shrinking could not take away is likely to matter."""
    board, earlier = symptom.difference.board, _rule_of(symptom.earlier)
    suspect = _rule_of(symptom.situations) or earlier
    match symptom.kind:
        case ("invalid", Rule.PAWN_DIAGONAL, _) if (
            board.targets or "double-step" in symptom.earlier
        ):
            return Rule.EN_PASSANT
        case ("invalid", rule, _):
            return rule if rule == Rule.GAME_OVER else earlier or rule
        case ("missing",):
            return _of_a_missing_line(symptom, suspect)
        case ("short",):
            return Rule.MAX_DICE if board.rules.dice else Rule.SELF_CHECK
        case ("attackers", _):
            return "attacks"
        case ("field", field, _):
            return FIELD_RULES.get(field) or suspect or Rule.NO_SUCH_MOVE
        case ("count", verb):
            met = [each for each in symptom.request.situations() if each not in ENDS]
            return Rule.KING_CAPTURE if verb == "odds" else suspect or _rule_of(met) or "perft"
        case ("refusal",):
            counter = "clock" if board.clock else "move-number" if board.move_number > 1 else None
            return suspect or counter or "protocol"
    return "protocol"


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
    needed = {*symptom.moves[0][:2]} | {
        at for at, (_, kind) in dc.pieces(board).items() if kind is dc.KING
    }
    return Rule.NO_SUCH_MOVE if needed >= set(dc.pieces(board)) else Rule.BLOCKED


def is_certain(symptom: Symptom) -> bool:
    """Only where `validate` refuses the engine's move by that rule, or one field differs."""
    if symptom.kind[0] == "field":
        return len(symptom.difference.fields) == 1 and symptom.kind[1] in FIELD_RULES
    return symptom.kind[:2] == ("invalid", name_of(symptom))


def group_of(symptom: Symptom) -> Hashable:
    """Shrunk symptoms are one finding if their kind, name and narrowest situation agree."""
    family, name = symptom.kind[0], name_of(symptom)
    if family in ("failure", "repeated", "attackers", "count") or name in COUNTERS:
        return symptom.kind
    if family == "refusal":
        return symptom.kind, name
    if name == Rule.MAX_DICE:
        return symptom.kind, name, "king-capture" in symptom.request.situations()
    narrowest = next((each for each in SITUATIONS if each in symptom.rare), None)
    is_of_the_last_move = family == "missing" and narrowest in symptom.situations
    return symptom.kind, name, narrowest, is_of_the_last_move


def sentence_for(symptom: Symptom) -> str:
    found, item = symptom.difference, symptom.item
    match symptom.kind:
        case ("invalid", *_):
            why = validate(symptom.boards[-1], symptom.moves[-1]).sentence
            return f"The engine lists {item}, which is illegal. {why}"
        case ("missing",) if len(symptom.moves) > len(item.split(",")) and "/" not in item:
            return (
                f"The engine omits {item}, which is legal, as in the turn {dc.Turn(symptom.moves)}."
            )
        case ("missing",):
            return f"The engine omits {item}, which is legal."
        case ("short",) if item in found.missing:
            return "The engine does not pass, though it has no move."
        case ("short",):
            return f"The engine lists {item}, which is illegal. {_why_too_short(symptom)}".strip()
        case ("repeated",):
            return f"The engine lists {item} more than once."
        case ("attackers", does):
            return f"Of the attackers of {symptom.request.argument[:2]}, the engine {does} {item}."
        case ("field", field, _):
            right, given = (fields_of(each).get(field) for each in (found.expected, found.actual))
            told = f"the field '{field}' is {given or 'missing'}, and should be {right}"
            return f"After {symptom.request.argument}, {told}."
        case ("count", _) if item:
            return f"The engine is wrong about reaching {item}."
        case ("count", verb):
            hint = " That is of 216 throws." if verb == "odds" else ""
            hint += " Look at make and unmake." * (symptom.request.plies > 1)
            return f"The engine counts {found.actual[:100]}, and the rules {found.expected}.{hint}"
    return "The engine refuses a valid request."


def _why_too_short(symptom: Symptom) -> str:
    board, moves = symptom.difference.board, symptom.moves
    try:
        if isinstance(symptom.request, WholeTurns):
            dc.play(board, dc.Turn(moves))
        reduce(dc.step, moves, board)
    except dc.IllegalMove as error:
        return str(error)
    return ""
