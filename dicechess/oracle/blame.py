"""Name the rule behind a shrunk symptom, from what else the engine answers, and put it in words."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

import dicechess as dc
from dicechess.board import with_dice
from dicechess.layout import mover_of
from dicechess.oracle.examiner import Examiner, Unanswered
from dicechess.oracle.process import EngineFailed
from dicechess.oracle.symptoms import Symptom, Traits
from dicechess.oracle.traits import SPECIAL, trail
from dicechess.oracle.verbs import FirstMoves, Pseudo, Request, WholeTurns
from dicechess.payment import usual_cost
from dicechess.rules import Rule
from dicechess.text.dfen import fields_of
from dicechess.text.principles import principle
from dicechess.validate import validate

FIELD_RULES = {
    "side": "side-to-move",
    "rights": Rule.CASTLING,
    "targets": Rule.EN_PASSANT,
    "clock": "clock",
    "move-number": "move-number",
}
DEEDS = {
    Rule.EN_PASSANT: "capture en passant",
    Rule.CASTLING: "castle",
    Rule.KING_CAPTURE: "take the king",
    Rule.PROMOTION: "make that promotion",
    "capture": "capture",
    "double-step": "make its double step",
}


class Blame(NamedTuple):
    rule: str
    certain: bool
    sentence: str


def blame(examiner: Examiner, symptom: Symptom, is_minimal: bool) -> Blame:
    """Only a symptom with nothing left to take away can be certain."""
    rule, certain, fact = _blame(examiner, symptom)
    return Blame(
        str(rule), certain and is_minimal, f"{fact} {principle(rule, symptom.request.board.rules)}"
    )


def _blame(examiner: Examiner, symptom: Symptom) -> Blame:
    family, request, found = symptom.kind[0], symptom.request, symptom.difference
    if family == "refusal":
        return Blame(_suspect(symptom, "protocol"), False, "The engine refuses a valid request.")
    if request.topic == "attacks":
        does = {"missing": "leaves out", "extra": "names", "repeated": "repeats"}[family]
        fact = f"Of the attackers of {request.argument[:2]}, the engine {does} {symptom.items[0]}."
        return Blame("attacks", True, fact)
    if family == "repeated":
        is_by_dice = "doubles=True" in symptom.suspects[-1]
        rule = Rule.NO_DIE if is_by_dice else _suspect(symptom, Rule.NO_DIE)
        return Blame(rule, False, f"The engine lists {symptom.items[0]} more than once.")
    if family == "field":
        return _of_field(symptom)
    if family == "count" and symptom.items:
        fact = f"The engine is wrong about reaching {symptom.items[0]}."
        return Blame(_suspect(symptom, Rule.NO_SUCH_MOVE), False, fact)
    if family == "count":
        fact = (
            f"The engine counts {found.actual[:100]}, and the rules count {found.expected[:100]}."
        )
        if request.topic != "perft":
            return Blame(request.topic or Rule.MAX_DICE, False, f"{fact} That is of 216 throws.")
        hint = " No smaller part of the count showed it, so look at make and unmake."
        rule = _suspect(symptom, "perft", but=Rule.KING_CAPTURE)
        return Blame(rule, False, fact + hint * (request.plies > 1))
    return _of_missing(examiner, symptom) if family == "missing" else _of_extra(examiner, symptom)


def _first(rules: Iterable[str], traits: Traits, prefix: str = "") -> str | None:
    return next((rule for rule in rules if prefix + rule in traits), None)


def _suspect(symptom: Symptom, otherwise: str, but: str = "") -> str:
    """What shrinking could not take away is likely to matter."""
    names = {"finished": Rule.GAME_OVER, "clock=1+": "clock", "number=1+": "move-number"}
    names |= {"with-targets": Rule.EN_PASSANT, "with-rights": Rule.CASTLING}
    names |= {rule: rule for rule in SPECIAL if rule != but} | {"check": Rule.SELF_CHECK}
    return next((rule for trait, rule in names.items() if trait in symptom.suspects[-1]), otherwise)


def _of_field(symptom: Symptom) -> Blame:
    field, found = symptom.kind[1], symptom.difference
    right, given = (fields_of(each).get(field) for each in (found.expected, found.actual))
    told = f"the field '{field}' is {given or 'missing'}, and should be {right}"
    fact = f"After {symptom.request.argument}, {told}."
    if field in FIELD_RULES:
        return Blame(FIELD_RULES[field], True, fact)
    traits = frozenset[str]().union(*symptom.suspects)
    special = _first(SPECIAL, traits)
    rule = special or (Rule.EN_PASSANT if "onto-target" in traits else Rule.NO_SUCH_MOVE)
    is_plain = len(symptom.moves) == 1 and len(traits & {*SPECIAL}) == 1
    return Blame(rule, is_plain, fact)


def _lists_alone(
    examiner: Examiner,
    before: dc.Board,
    move: dc.Move,
    verbs: Iterable[type[Request]] = (WholeTurns, FirstMoves, Pseudo),
) -> bool | None:
    """Whether the engine offers `move` at the start of a turn that has just the dice for it."""
    if not dc.piece_at(before, move.origin):
        return False
    board = with_dice(before, dc.Roll(usual_cost(before, move)[: before.rules.dice]))
    for request in (verb(board) for verb in verbs):
        with suppress(Unanswered, dc.IllegalMove):
            try:
                found = examiner.difference(request)
            except EngineFailed:
                examiner.engine.close()
                return None
            listed = found.actual if found else request.answer()
            return any(item.split(",")[0] == str(move) for item in listed.split())
    return None


def _of_extra(examiner: Examiner, symptom: Symptom) -> Blame:
    rule, detail, traits = symptom.kind[1], symptom.kind[2], symptom.suspects[-1]
    if not symptom.board:
        return Blame(Rule.MAX_DICE, True, "The engine does not pass, though no die can be spent.")
    claim = f"The engine lists {symptom.items[0]}, which is illegal."
    if rule == Rule.MAX_DICE:
        return _of_too_short(symptom, symptom.board, claim, detail)
    *earlier, move = symptom.moves
    before = trail(symptom.board, tuple(earlier))[-1]
    fact = f"{claim} {validate(before, move).sentence}"
    if rule == Rule.PAWN_DIAGONAL and (traits & {"onto-target", "was-target"} or before.targets):
        return Blame(Rule.EN_PASSANT, bool(traits & {"onto-target", "was-target"}), fact)
    if not (earlier or symptom.difference.line):
        is_by_special = rule != Rule.CASTLING and (before.targets or before.rights)
        kept = Rule.EN_PASSANT if before.targets else Rule.CASTLING
        is_named = rule in (Rule.PROMOTION, Rule.SELF_CHECK, Rule.KING_CAPTURE)
        return (
            Blame(kept, False, fact) if is_by_special and not is_named else Blame(rule, True, fact)
        )
    if rule in (Rule.EN_PASSANT, Rule.GAME_OVER, Rule.CASTLING):
        return Blame(rule, True, fact)
    if rule != Rule.NO_DIE and _lists_alone(examiner, before, move):
        return Blame(rule, True, fact)
    fact += " The engine does this only after the moves before it."
    if rule == Rule.PAWN_DIAGONAL:
        return Blame(Rule.EN_PASSANT, False, fact)
    special = _first(SPECIAL, traits, "after-")
    return Blame(special or rule, rule == Rule.NO_DIE and not special, fact)


def _of_too_short(symptom: Symptom, board: dc.Board, claim: str, detail: str) -> Blame:
    """It is certain if the engine also knows a way to spend more."""
    why = ""
    try:
        dc.play(board, symptom.moves) if detail != "dead end" or "," in symptom.items[0] else None
        for move in symptom.moves:
            board = dc.step(board, move)
    except dc.IllegalMove as error:
        why = f" {error}"
    found = symptom.difference
    knows_more = isinstance(symptom.request, WholeTurns) and not found.missing
    return Blame(Rule.MAX_DICE, knows_more, claim + why)


def _is_weighed(rules: dc.Rules, traits: Traits) -> bool:
    """Whether the maximum bears even on this move alone: it ends the game, or spends two dice."""
    has_maximum = rules.max_dice and rules.dice > 1 and not rules.one_move
    return has_maximum and bool(traits & {Rule.KING_CAPTURE, Rule.CASTLING})


def _of_missing(examiner: Examiner, symptom: Symptom) -> Blame:
    assert symptom.board
    boards, traits = trail(symptom.board, symptom.moves), symptom.suspects[-1]
    claim = f"The engine omits {symptom.items[0]}, which is legal."
    suspects = list(zip(boards, symptom.moves, strict=False))[-len(symptom.suspects) :]
    answers = [_lists_alone(examiner, before, move) for before, move in suspects]
    for (before, move), its, answer in zip(suspects, symptom.suspects, answers, strict=True):
        if answer is False:
            if _is_weighed(before.rules, its) and _lists_alone(examiner, before, move, [Pseudo]):
                return Blame(Rule.MAX_DICE, False, f"{claim} It does know {move} as pseudo-legal.")
            rule, certain, deed = _of_lacking_move(before, its)
            kind = mover_of(before, move).kind
            fact = f"{claim} Asked about {move} alone, its {kind} does not {deed} here."
            return Blame(rule, certain, fact)
    if None in answers and len(symptom.moves) == 1 and len(symptom.board.dice) <= 2:
        return Blame(_of_lacking_move(boards[0], traits)[0], False, claim)
    is_shown = None not in answers
    fact = (
        f"{claim} It does offer {symptom.moves[-1]} when asked about that alone."
        if is_shown
        else claim
    )
    if traits & {"short-win", "only-to-a-short-win"}:
        return Blame(Rule.MAX_DICE, is_shown, fact)
    everything = frozenset[str]().union(*symptom.suspects)
    if special := _first(SPECIAL[:2], everything):
        return Blame(special, is_shown and special in traits, fact)
    if special := _first(SPECIAL[:3], traits, "after-") or _first(SPECIAL, everything):
        return Blame(special, False, fact)
    if "uncovers=True" in traits or "stays_in_check=True" in traits:
        return Blame(Rule.SELF_CHECK, False, fact)
    if "to-vacated" in traits or "through_vacated=True" in traits:
        return Blame(Rule.NO_DIE if "same-piece" in traits else Rule.BLOCKED, False, fact)
    is_by_dice = traits & {"same-die", "lower_die=True"} and "after-capture" not in traits
    return Blame(Rule.NO_DIE if is_by_dice else Rule.MAX_DICE, False, fact)


def _of_lacking_move(board: dc.Board, traits: Traits) -> tuple[str, bool, str]:
    """The rule, whether it is certain, and what the piece does not do."""
    deed = DEEDS.get(_first(DEEDS, traits) or "", "go there")
    specials = [rule for rule in SPECIAL if rule in traits]
    minds_check = traits & {"stays_in_check=True", "in_check=True"}
    if specials:
        return (
            specials[0],
            len(specials) == 1 and not (minds_check and specials[0] != Rule.CASTLING),
            deed,
        )
    if minds_check:
        return Rule.SELF_CHECK, "stays_in_check=True" in traits and "capture" not in traits, deed
    if board.targets or board.rights:
        return Rule.EN_PASSANT if board.targets else Rule.CASTLING, False, deed
    if "capture" in traits:
        return Rule.PAWN_DIAGONAL if "kind=pawn" in traits else Rule.NO_SUCH_MOVE, False, deed
    is_bare = len(dc.pieces(board)) <= (2 if "kind=king" in traits else 3)
    return Rule.NO_SUCH_MOVE if is_bare else Rule.BLOCKED, False, deed
