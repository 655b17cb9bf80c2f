"""The list of commands, and how any of them ends."""

import gc
import io
import os
import signal
import sys
from importlib import import_module

import click

from dicechess import DiceChessError, IllegalMove
from dicechess.cli.output import BAD_INPUT, INTERRUPTED, note

# Each is a function of that name, in a module of that name.
COMMANDS = "show moves turns odds explain tree perft play repl serve diff suite replay"


class Commands(click.Group):
    """Only the command that is asked for is loaded, so that it starts fast."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return COMMANDS.split()

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        is_known = cmd_name in self.list_commands(ctx)
        return getattr(import_module(f"dicechess.cli.{cmd_name}"), cmd_name) if is_known else None


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
def commands() -> None:
    """The rules of Dice Chess, to read, to run and to test engines against."""


def main() -> None:
    gc.set_threshold(50_000)  # values form no cycles, so looking for them often is waste
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8", errors="replace")
    # Leaving by an exception lets each command stop the processes that it started.
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
            signal.signal(getattr(signal, name), lambda number, _: sys.exit(128 + number))
    code = _run(sys.argv[1:])
    try:
        sys.stdout.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes once more
        code = code if isinstance(error, BrokenPipeError) else _failed(error)
    sys.exit(code)


def _run(arguments: list[str]) -> int:
    """Run one command, and return its exit code."""
    try:
        with commands.make_context("dicechess", arguments) as context:
            return commands.invoke(context) or 0
    except click.exceptions.Exit as stop:
        return stop.exit_code
    except click.ClickException as error:
        error.show()
        return BAD_INPUT
    except BrokenPipeError:  # the reader has merely had enough
        return 0
    except KeyboardInterrupt:
        return INTERRUPTED
    except (DiceChessError, OSError) as error:
        return _failed(error)


def _failed(error: DiceChessError | OSError) -> int:
    if isinstance(error, IllegalMove):
        hint = " Give --dice, or put them in the position." if error.rule == "not-rolled" else ""
        note(f"error: {error.rule}: {error}{hint}")
    elif isinstance(error, OSError) and error.filename:
        note(f"error: {error.filename}: {error.strerror}")
    else:
        note(f"error: {error}")
    return BAD_INPUT
