"""Choose the way to an engine."""

from collections.abc import Mapping, Sequence

import dicechess as dc
from dicechess.oracle.engines.base import Engine, EngineLike, LinesEngine, PythonEngine
from dicechess.oracle.engines.uci import PERFT_COMMAND, PerftreeEngine, UciEngine
from dicechess.parallel.process import command_words

PROTOCOLS = ("lines", "uci", "perftree")


def connect(
    engine: EngineLike, protocol: str, timeout: float, perft_command: str, settings: tuple[str, ...]
) -> Engine:
    if protocol not in PROTOCOLS:
        raise dc.ParseError("protocol", f"{protocol!a} is not one of {', '.join(PROTOCOLS)}")
    if protocol != "uci" and (settings or perft_command != PERFT_COMMAND):
        field = "uci option" if settings else "perft command"
        raise dc.ParseError(field, "it goes only with the protocol uci")
    if isinstance(engine, Mapping) or callable(engine):
        return PythonEngine(engine)
    if not isinstance(engine, Sequence):
        raise dc.ParseError("engine", "give a command, a function, or a dict of them by verb")
    if protocol == "uci":
        return UciEngine(command_words(engine), timeout, perft_command, settings)
    return (LinesEngine if protocol == "lines" else PerftreeEngine)(command_words(engine), timeout)
