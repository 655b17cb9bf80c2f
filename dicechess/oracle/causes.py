"""Sort symptoms by cause.

A cause is a set of traits under which the engine has been wrong every time, and in one way. Two
symptoms share a cause unless the engine has been right where all their common traits held.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

from toolz import groupby

from dicechess.oracle.evidence import Evidence
from dicechess.oracle.report import Finding
from dicechess.oracle.symptoms import Kind, Symptom, Traits
from dicechess.oracle.traits import SPECIAL, only_of_any_move

MOST_WITNESSES = 500
MOST_CAUSES = 60
MOST_SORTS = 5
CROWD = 5  # so many causes in one family are one erratic fault
TELLING = ("kind=", "in_the_way=")
Shrink = Callable[["Witness", Callable[[Symptom], bool]], None]


@dataclass
class Witness:
    """A symptom that taught us something. `cases` has a bit for each case that it stands for."""

    symptom: Symptom
    cases: int
    accepted: Finding | None = None
    is_shrunk: bool = False
    is_minimal: bool = False  # shrinking ended by itself, not by the clock
    known: Symptom | None = None  # what it would have shrunk to, had that been new


@dataclass(eq=False)
class Cause:
    witnesses: list[Witness]
    patterns: list[Traits]  # more than one while it is open which move is to blame
    alike: list["Cause"] = field(default_factory=list)

    @property
    def symptom(self) -> Symptom:
        return self.witnesses[0].symptom

    @property
    def accepted(self) -> list[Finding]:
        return [each.accepted for each in self.witnesses if each.accepted]

    @property
    def seen(self) -> int:
        cases = 0
        for witness in (each for cause in (self, *self.alike) for each in cause.witnesses):
            cases |= witness.cases
        return cases.bit_count()

    def covers(self, symptom: Symptom) -> bool:
        return symptom.kind == self.symptom.kind and any(
            pattern <= suspect for pattern in self.patterns for suspect in symptom.suspects
        )


def _share_kept(patterns: list[Traits], cause: Cause) -> float:
    return (len(patterns[0]) + 1) / (len(cause.patterns[0]) + 1)


def _precedence(cause: Cause) -> tuple[bool, bool, int]:
    """Lacks say which right answers are no evidence. A big cause takes back its strays."""
    is_lack, leans = cause.symptom.kind == ("missing",), cause.witnesses[0].known is not None
    return not is_lack, leans, -len(cause.witnesses)


def _marks(kind: Kind, suspect: Traits) -> Traits:
    return frozenset(each for each in suspect if each.startswith(TELLING) and kind[0] != "field")


def _family(symptom: Symptom) -> object:
    state = symptom.events & {"with-rights", "with-targets"}
    state = state or symptom.events & {"king-capture"}
    events = state if state and symptom.kind[0] == "count" else symptom.events
    return symptom.kind, _marks(symptom.kind, symptom.suspects[-1]) | events - {"same-die"}


def _nature(kind: Kind, suspect: Traits) -> object:
    """What a move is, wherever it comes in a turn."""
    return kind, _marks(kind, suspect) | suspect & {*SPECIAL, "capture", "double-step"}


class Causes:
    def __init__(self, evidence: Evidence, shrink: Shrink) -> None:
        self._evidence, self._shrink = evidence, shrink
        self._size = 0
        self._causes: list[Cause] = []
        self._crowds: dict[object, Symptom] = {}

    def _refutes(self, kind: Kind, traits: Traits) -> bool:
        """An illegal move that the engine would omit anyway, by another fault, proves nothing."""
        lacks = (cause for cause in self._causes if cause.symptom.kind == ("missing",))
        masks = (
            [only_of_any_move(cause.patterns[0]) for cause in lacks] if kind[0] == "extra" else []
        )
        return self._evidence.refutes(kind, traits, masks)

    def widened(self, cause: Cause, symptom: Symptom) -> list[Traits]:
        """The patterns that would cover `symptom` too, and that no right answer refutes."""
        if symptom.kind != cause.symptom.kind:
            return []
        common = {pattern & suspect for pattern in cause.patterns for suspect in symptom.suspects}
        ordered = sorted(common, key=lambda traits: (-len(traits), sorted(traits)))
        return [each for each in ordered if not self._refutes(symptom.kind, each)][:3]

    def _crowd_of(self, symptom: Symptom) -> Symptom | None:
        """An erratic fault would take all the room, so more moves like its own are left to it."""
        crowds = (self._crowds.get(_nature(symptom.kind, each)) for each in symptom.suspects)
        return next(filter(None, crowds), None)

    def _note_crowd(self, symptom: Symptom) -> None:
        smallest = (each.symptom for each in self._causes if not each.witnesses[0].known)
        family = [each for each in smallest if each.moves and _family(each) == _family(symptom)]
        if len(family) >= CROWD:
            self._crowds.setdefault(_nature(symptom.kind, symptom.suspects[-1]), family[0])

    def _is_new(self, symptom: Symptom) -> bool:
        if self._crowd_of(symptom):
            return False
        return not any(each.covers(symptom) or self.widened(each, symptom) for each in self._causes)

    def add(self, witness: Witness) -> bool:
        """False if there is no more room to look into it."""
        covering = (cause for cause in self._causes if cause.covers(witness.symptom))
        known = next((cause for cause in covering if not self._is_refuted(cause)), None)
        has_room = self._size < MOST_WITNESSES and len(self._causes) < MOST_CAUSES
        if known and not witness.accepted:
            known.witnesses[-1].cases |= witness.cases
        elif witness.accepted or (has_room and not self._crowd_of(witness.symptom)):
            self._size += 1
            self._place(witness)
        else:
            return False
        return True

    def _place(self, witness: Witness) -> None:
        """It joins the cause that must give up the least of its pattern, or founds a new one."""
        # Accepted findings were told apart by a whole run, which knew more than this one may yet.
        open_to_it = (each for each in self._causes if {*each.accepted} <= {witness.accepted})
        causes = open_to_it if witness.accepted else self._causes
        fits = [(self.widened(cause, witness.symptom), cause) for cause in causes]
        if fits := [(patterns, cause) for patterns, cause in fits if patterns]:
            patterns, cause = max(fits, key=lambda fit: _share_kept(*fit))
            cause.patterns = patterns
            cause.witnesses.append(witness)
            return
        try:
            if not witness.is_shrunk:
                witness.is_shrunk = True
                self._shrink(witness, self._is_new)
                if witness.known and not self._crowd_of(witness.known):
                    self._place(Witness(witness.known, 0))
        finally:  # what was found stands, even if the run is cut short now
            self._causes.append(Cause([witness], list(witness.symptom.suspects)))
            self._note_crowd(witness.symptom)

    def review(self, *, afresh: bool = False) -> None:
        """Sort again, if right answers have since refuted what held some symptoms together.

        An early likeness may have been chance, so `afresh` sorts until nothing moves.
        """
        while any(self._is_refuted(cause) for cause in self._causes):
            self._sort()
        for _ in range(MOST_SORTS if afresh else 0):
            sizes = sorted(len(cause.witnesses) for cause in self._causes)
            self._sort()
            self.review()
            if sizes == sorted(len(cause.witnesses) for cause in self._causes):
                break

    def _sort(self) -> None:
        before, self._causes = self._causes, []
        try:
            for cause in sorted(before, key=_precedence):
                for witness in sorted(cause.witnesses, key=lambda each: each.known is not None):
                    self._place(witness)
        except BaseException:
            self._causes = before
            raise

    def _is_refuted(self, cause: Cause) -> bool:
        if len(cause.witnesses) == 1:
            return False
        kind = cause.symptom.kind
        standing = [each for each in cause.patterns if not self._refutes(kind, each)]
        cause.patterns = standing or cause.patterns
        return not standing

    def _origin(self, cause: Cause) -> Cause:
        """The cause that this one shrinks to, if only more was happening around the same fault."""
        chain = [cause]
        while (known := chain[-1].witnesses[0].known) and not chain[-1].accepted:
            smaller = self._crowd_of(known) or known
            others = (each for each in self._causes if each is not chain[-1])
            covering = (each for each in others if each.covers(smaller))
            if not (origin := next(covering, None)):
                break
            if origin in chain:
                return min(chain[chain.index(origin) :], key=self._causes.index)
            chain.append(origin)
        return chain[-1]

    def distinct(self) -> list[Cause]:
        """Where traits cannot pin a fault down, its symptoms shrink to the same events.

        Such a fault is reported once; or twice, if no broken rule ties its symptoms together.
        """
        families: dict[object, list[Cause]] = defaultdict(list)
        found = []
        by_origin = groupby(self._origin, self._causes)
        for cause in sorted(
            filter(by_origin.get, self._causes), key=lambda cause: not cause.accepted
        ):
            cause.alike = [each for each in by_origin[cause] if each is not cause]
            family = families[_family(cause.symptom)]
            if cause.accepted or len(family) < (
                2 if cause.symptom.kind[0] in ("missing", "field") else 1
            ):
                family.append(cause)
                found.append(cause)
            else:
                family[0].alike += by_origin[cause]
        return found
