"""The keywords of `diff` as one value, and what follows from them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from os import PathLike, fspath

import dicechess as dc
from dicechess.notation.arguments import RulesLike, as_choice
from dicechess.notation.rule_choice import RuleChoice
from dicechess.oracle.engines.base import (
    DEFAULT_TIMEOUT,
    Engine,
    EngineLike,
    LinesEngine,
    PythonEngine,
)
from dicechess.oracle.engines.uci import PERFT_COMMAND, PerftreeEngine, UciEngine
from dicechess.oracle.engines.uci_options import Settings, uci_settings
from dicechess.support.text import join_with_or
from dicechess.support.values import OnProgress, ignore_progress, positive
from dicechess.system.process import command_words
from dicechess.system.reading import PathName

PROTOCOLS = ("lines", "uci", "perftree")


@dataclass(frozen=True)
class Options:
    engine: EngineLike
    _: KW_ONLY
    protocol: str = "lines"
    rules: RulesLike | None = None
    seed: int = 0
    cases: int | None = None
    seconds: float | None = None
    positions: PathName | None = None
    request: str | Sequence[str] | None = None
    corners: bool = True
    ignore: Iterable[str] = ()
    jobs: int = 1
    timeout: float = DEFAULT_TIMEOUT
    keep_going: bool = False
    on_progress: OnProgress = ignore_progress
    perft_command: str = PERFT_COMMAND
    record: PathName | None = None
    baseline: PathName | None = None
    max_clock: int | None = None
    uci_option: Settings = ()
    require: Iterable[str] = ()
    any_position: bool = False
    force: bool = False

    def __post_init__(self) -> None:
        for name in ("cases", "seconds", "jobs", "timeout", "max_clock"):
            positive(1 if getattr(self, name) is None else getattr(self, name), name)
        if self.protocol not in PROTOCOLS:
            raise dc.ParseError("protocol", f"{self.protocol!a} is not {join_with_or(PROTOCOLS)}")
        if self.protocol != "uci" and (self.uci_option or self.perft_command != PERFT_COMMAND):
            field = "uci option" if self.uci_option else "perft command"
            raise dc.ParseError(field, "it goes only with the protocol uci")
        if self.positions and self.request:
            raise dc.DiceChessError("give a file of positions or requests, not both")

    @property
    def requests(self) -> tuple[str, ...]:
        return (self.request,) if isinstance(self.request, str) else tuple(self.request or ())

    def choice(self, stored: dc.Rules | None = None) -> RuleChoice:
        """The user's rule set, or else a baseline's. A protocol with no dice implies chess."""
        choice = as_choice(self.rules)
        rules = stored or choice.named or (None if self.protocol == "lines" else dc.CHESS)
        if rules and self.protocol != "lines" and (rules.dice or not rules.self_check):
            why = "use the rule set chess or chess960, with any pieces"
            raise dc.DiceChessError(f"the {self.protocol} protocol has no dice: {why}")
        return choice._replace(named=rules)

    def connect(self) -> Engine:
        if isinstance(self.engine, Mapping) or callable(self.engine):
            return PythonEngine(self.engine)
        engine = [fspath(self.engine)] if isinstance(self.engine, PathLike) else self.engine
        if not isinstance(engine, Sequence):
            raise dc.ParseError("engine", "give a command, a function, or a dict of them by verb")
        words = command_words(engine)
        if self.protocol == "uci":
            return UciEngine(words, self.timeout, self.perft_command, uci_settings(self.uci_option))
        return (LinesEngine if self.protocol == "lines" else PerftreeEngine)(words, self.timeout)
