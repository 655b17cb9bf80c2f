"""Tools that judge engines and recorded games by the rules."""

from dicechess.games.records.replaying import Fault, Replayed, replay
from dicechess.oracle.cases.suites import suite
from dicechess.oracle.diffing import diff
from dicechess.oracle.report import Failure, Finding, Report

__all__ = ["Failure", "Fault", "Finding", "Replayed", "Report", "diff", "replay", "suite"]
