"""The list of commands, and how any of them ends."""

import gc
import io
import os
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from difflib import get_close_matches
from importlib import import_module
from typing import Any

import click

from dicechess import DiceChessError, IllegalMove, __version__
from dicechess.cli.output import BAD_INPUT, ENGINE_FAILED, INTERRUPTED, note, stops
from dicechess.model.rule_names import Rule
from dicechess.search.choice import with_house_rule_cache
from dicechess.support.text import quoted
from dicechess.system.failures import EngineFailed, stop_signals

GRACE_SECONDS = 5
# Each is a function of that name, in a module of that name.
OF_A_POSITION = ["show", "moves", "turns", "odds", "explain", "analyse", "tree", "perft"]
COMMANDS = [
    *OF_A_POSITION,
    "play",
    "match",
    "compare",
    "repl",
    "serve",
    "diff",
    "suite",
    "replay",
    "review",
]


class Commands(click.Group):
    """Only the command that is asked for is loaded, so that it starts fast."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"dicechess.cli.{cmd_name}"), cmd_name)
        return command

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        near = get_close_matches(args[0].lower(), COMMANDS, 1)
        if near and args[0] not in COMMANDS and not ctx.resilient_parsing:
            ctx.fail(f"No such command {quoted(args[0])}. Did you mean '{near[0]}'?")
        return super().resolve_command(ctx, args)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _our_exit_codes():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _our_exit_codes():
            return with_house_rule_cache(super().invoke)(ctx)


@contextmanager
def _our_exit_codes() -> Iterator[None]:
    """click would make both of these a 1, which means a finding."""
    try:
        yield
    except BrokenPipeError:  # the reader has merely had enough
        raise click.exceptions.Exit(0) from None
    except KeyboardInterrupt:
        raise click.exceptions.Exit(stops[0][0] if stops else INTERRUPTED) from None


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message="%(prog)s %(version)s")
def commands() -> None:
    """The rules of Dice Chess, to read, to run and to test engines against."""


def main() -> None:
    gc.set_threshold(50_000)  # values form no cycles, so looking for them often is waste
    _prepare_streams()
    for stop in stop_signals():
        if signal.getsignal(stop) != signal.SIG_IGN:
            signal.signal(stop, _stop)
    code = _run()
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError as error:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())  # Python flushes once more
            if stream is sys.stdout and not isinstance(error, BrokenPipeError) and code < BAD_INPUT:
                code = _failed(error)
    sys.exit(code)


def _stop(number: int, _frame: object) -> None:
    """Handle a signal to stop.

    Leaving by an exception lets a command report, and stop the processes that it started.

    So that it can finish that, further signals count only if it is still there after some seconds.
    """
    stops.append((128 + number, time.monotonic()))
    if len(stops) == 1 or time.monotonic() > stops[0][1] + GRACE_SECONDS:
        raise KeyboardInterrupt


def _prepare_streams() -> None:
    """Make the standard streams UTF-8.

    One that is closed reads as empty, or fails when it is written to.
    """
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:
            nothing = os.open(os.devnull, os.O_RDWR if name == "stderr" else os.O_RDONLY)
            setattr(sys, name, os.fdopen(nothing, "r" if name == "stdin" else "w"))
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            errors = "replace" if name == "stdin" else "backslashreplace"
            stream.reconfigure(encoding="utf-8", errors=errors)


def _run() -> int:
    """Run one command, and return its exit code."""
    try:
        return commands.main(prog_name="dicechess", standalone_mode=False) or 0
    except click.ClickException as error:
        with suppress(OSError):
            error.show()
        return BAD_INPUT
    except MemoryError:
        pass  # say so only when all that filled it is gone
    except (DiceChessError, OSError) as error:
        return _failed(error)
    except Exception as error:  # left alone it would exit with 1, which means a finding
        return _failed(DiceChessError(f"unexpected {type(error).__name__}: {error}"))
    return _failed(DiceChessError("out of memory"))


def _failed(error: DiceChessError | OSError) -> int:
    if isinstance(error, IllegalMove):
        hint = " Give --dice, or put them in the position." if error.rule == Rule.NOT_ROLLED else ""
        note(f"error: {error.rule}: {error}{hint}")
    elif isinstance(error, OSError) and error.filename:
        note(f"error: {error.filename}: {error.strerror}")
    else:
        note(f"error: {error}")
    return ENGINE_FAILED if isinstance(error, EngineFailed) else BAD_INPUT
