"""Tools that judge engines and recorded games by the rules."""

from dicechess.games.replaying import Fault, Replayed, replay
from dicechess.oracle.cases.suites import suite
from dicechess.oracle.report import Failure, Finding, Report
from dicechess.oracle.search import diff

__all__ = ["Failure", "Fault", "Finding", "Replayed", "Report", "diff", "replay", "suite"]
