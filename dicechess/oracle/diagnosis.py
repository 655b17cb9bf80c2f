"""Name the rule behind a disagreement, and say it in a sentence."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from itertools import islice
from typing import NamedTuple

import dicechess as dc
from dicechess.attacks import in_check
from dicechess.board import awaits_roll, with_dice
from dicechess.effects import after
from dicechess.layout import is_over, mover_of
from dicechess.maximum import spare_dice
from dicechess.oracle.comparing import Disagreement, compare
from dicechess.oracle.features import SPECIAL, along, special_rules
from dicechess.oracle.protocol import answer, tree_of
from dicechess.payment import price
from dicechess.rules import Rule
from dicechess.text.dfen import fields_of
from dicechess.text.notation import NAMES
from dicechess.text.principles import PRINCIPLES
from dicechess.turns import checked_move

SAMPLE = 50  # of the turns that differ, the shortest that are looked into
FIELD_RULES = {
    "side": "side-to-move",
    "rights": Rule.CASTLING,
    "targets": Rule.EN_PASSANT,
    "clock": "clock",
    "move-number": "move-number",
}


class Diagnosis(NamedTuple):
    rule: str
    sentence: str


class Offence(NamedTuple):
    """Why something that the engine listed is illegal, and the special moves that led up to it."""

    rule: str
    sentence: str
    after: set[Rule]


def diagnose(found: Disagreement) -> Diagnosis:
    rule, fact = _diagnose(found)
    return Diagnosis(str(rule), f"{fact} {PRINCIPLES[rule]}")


def _diagnose(found: Disagreement) -> Diagnosis:
    verb, board, argument = found.request
    if verb == "attackers":
        return Diagnosis("attacks", f"The engine is wrong about who attacks {argument[:2]}.")
    if found.missing or found.extra:
        return _of_lists(found, reduce(dc.step, found.line, board))
    if found.is_refusal:
        rule = _rule_of_turn(board, argument) if verb == "play" else _suspect(board, set())
        return Diagnosis(rule or "protocol", "The engine refuses a request that is valid.")
    if found.field:
        right, given = (fields_of(each).get(found.field) for each in (found.expected, found.actual))
        topic = FIELD_RULES.get(found.field) or _rule_of_turn(board, argument) or Rule.NO_SUCH_MOVE
        told = f"{given or 'missing'}, and should be {right}"
        return Diagnosis(topic, f"After {argument}, the field '{found.field}' is {told}.")
    counts = f"The engine counts {found.actual}, and the rules count {found.expected}."
    if verb == "odds":
        return Diagnosis(Rule.KING_CAPTURE, f"{counts} That is of the 216 throws that can win.")
    seen = set().union(*islice(_specials_below(tree_of(board, argument)), 2000))
    rule = _suspect(board, seen - {Rule.KING_CAPTURE})
    hint = " No smaller part of the count showed it, so look at make and unmake."
    return Diagnosis(rule or "perft", counts + hint)


def _first_special(rules: set[Rule]) -> Rule | None:
    return next((rule for rule in SPECIAL if rule in rules), None)


def _rule_of_turn(board: dc.Board, turn: str) -> Rule | None:
    return _first_special(special_rules(board, dc.parse_turn(turn)))


def _suspect(board: dc.Board, seen: set[Rule]) -> Rule | None:
    """What shrinking could not take away is likely to matter."""
    kept = {Rule.EN_PASSANT: board.targets, Rule.CASTLING: board.rights}
    special = _first_special(seen | {rule for rule, present in kept.items() if present})
    return Rule.GAME_OVER if is_over(board) else special


def _specials_below(node: dc.GameTree) -> Iterator[set[Rule]]:
    for edge in node:
        yield special_rules(node.board, [edge]) if isinstance(edge, dc.Move) else set()
        yield from _specials_below(node[edge])


def _of_lists(found: Disagreement, board: dc.Board) -> Diagnosis:
    legal = set(found.expected.split())
    extra, missing = (sorted(each, key=len)[:SAMPLE] for each in (found.extra, found.missing))
    offences = [_offence(board, text, found) for text in extra if text not in legal]
    if not (offences or missing):
        rule = _rule_of_turn(board, extra[0]) or Rule.NO_DIE
        return Diagnosis(rule, f"The engine lists {extra[0]} more than once.")
    plain = (Rule.GAME_OVER, Rule.SELF_CHECK, *SPECIAL)
    if named := next((offence for offence in offences if offence.rule in plain), None):
        return Diagnosis(named.rule, named.sentence)
    # An engine that lacks a move also finds too low a maximum, so the lack comes first.
    grave = [offence for offence in offences if offence.rule != Rule.MAX_DICE]
    lacking = [dc.parse_turn(text) for text in missing if text != "pass"]
    if not (grave or lacking):
        fact = offences[0].sentence if offences else "The engine does not pass."
        return Diagnosis(Rule.MAX_DICE, fact)
    involved = [offence.after for offence in grave] + [special_rules(board, t) for t in lacking]
    common = _first_special(set.intersection(*involved))
    if grave:
        return Diagnosis(common or grave[0].rule, grave[0].sentence)
    rule = _of_lack(board, lacking, common, found.request.verb)
    return Diagnosis(rule, f"The engine omits {lacking[0]}, which is legal.")


def _offence(board: dc.Board, text: str, found: Disagreement) -> Offence:
    claim = f"The engine lists {text}, which is illegal."
    try:
        turn = dc.parse_turn(text)
    except dc.ParseError:
        return Offence(Rule.PROMOTION, claim, set())
    if awaits_roll(board):  # all moves: as if the dice paid for this one
        piece = dc.piece_at(board, turn[0].origin)
        board = with_dice(board, dc.Roll([piece.kind if piece else dc.KING, dc.ROOK]))
    valid, reached = 0, board
    try:
        for move in turn:
            valid, reached = valid + 1, checked_move(reached, move)
        _ = dc.play(board, turn) if found.request.verb == "turns" else dc.step(board, turn)
    except dc.IllegalMove as error:
        is_stale = error.rule == Rule.PAWN_DIAGONAL and (
            found.line or turn[valid].target in board.targets | reached.targets
        )
        rule = Rule.EN_PASSANT if is_stale else error.rule
        return Offence(rule, f"{claim} {error}", special_rules(board, turn[:valid]))
    return Offence(Rule.MAX_DICE, claim, set())


def _of_lack(board: dc.Board, lacking: list[dc.Turn], common: Rule | None, verb: str) -> Rule:
    steps = [list(along(board, turn)) for turn in lacking]
    spent = [sum(len(price(*step)) for step in turn) for turn in steps]
    has_choice = len(board.dice) > 1 and verb != "pseudo"
    if has_choice and verb == "moves" and common is not Rule.CASTLING:
        return Rule.MAX_DICE  # with one die, the move was there
    if has_choice and max(spent) < len(board.dice) - spare_dice(board):
        return Rule.MAX_DICE  # all that is missing is wins that leave dice over
    if common:
        return common
    if board.rules.self_check and dc.in_check(board):
        return Rule.SELF_CHECK
    if all(any(in_check(after(*step)) for step in turn) for turn in steps):
        return Rule.SELF_CHECK
    if has_choice:
        return _suspect(board, set()) or Rule.MAX_DICE
    move = lacking[0][0]
    is_pawn_capture = mover_of(board, move).kind is dc.PAWN and move.origin[0] != move.target[0]
    return Rule.PAWN_DIAGONAL if is_pawn_capture else Rule.NO_SUCH_MOVE


def explaining_rule_set(found: Disagreement) -> str | None:
    """The name of another rule set under which the engine's answer is right."""
    board = found.request.board
    for rules, name in NAMES.items():
        if rules != board.rules and rules.dice == board.rules.dice and not found.is_refusal:
            request = found.request._replace(board=replace(board, rules=rules))
            with suppress(dc.IllegalMove):
                if not compare(request, answer(request), f"ok {found.actual}", frozenset()):
                    return name
    return None
