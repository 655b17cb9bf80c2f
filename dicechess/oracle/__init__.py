"""Tools that judge engines and recorded games by the rules."""

import sys

from dicechess.games import replaying
from dicechess.games.replaying import Fault, Replayed, replay
from dicechess.oracle.report import Failure, Finding, Report
from dicechess.oracle.search import diff
from dicechess.oracle.suites import suite

sys.modules[f"{__name__}.replaying"] = replaying  # where stored pickles look for its classes

__all__ = ["Failure", "Fault", "Finding", "Replayed", "Report", "diff", "replay", "suite"]
