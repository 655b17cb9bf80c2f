"""The list of commands, and how any of them ends."""

import gc
import io
import os
import signal
import sys
from importlib import import_module

import typer

from dicechess import DiceChessError, IllegalMove
from dicechess.cli.common import BAD_INPUT, INTERRUPTED, note

# Each command, and the module that holds it.
COMMANDS = {
    "show": "showing",
    "moves": "listing",
    "turns": "listing",
    "odds": "showing",
    "explain": "showing",
    "tree": "exploring",
    "perft": "counting",
    "play": "playing",
    "repl": "exploring",
    "serve": "listing",
    "diff": "judging",
    "suite": "judging",
    "replay": "judging",
}


def _app(arguments: list[str]) -> typer.Typer:
    """Only the command that is asked for is loaded, so that it starts fast."""
    app = typer.Typer(
        callback=lambda: None,  # keeps a lone command a subcommand
        help="The rules of Dice Chess, to read, to run and to test engines against.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for name in [name for name in arguments[:1] if name in COMMANDS] or COMMANDS:
        app.command(name)(getattr(import_module(f"dicechess.cli.{COMMANDS[name]}"), name))
    return app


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
        _app(arguments)(arguments, prog_name="dicechess")
    except SystemExit as stop:
        # typer takes a closed pipe for a failure, but the reader has merely had enough.
        had_enough = isinstance(stop.__context__, BrokenPipeError)
        return stop.code if isinstance(stop.code, int) and not had_enough else 0
    except KeyboardInterrupt:
        return INTERRUPTED
    except (DiceChessError, OSError) as error:
        return _failed(error)
    return 0


def _failed(error: DiceChessError | OSError) -> int:
    if isinstance(error, IllegalMove):
        hint = " Give --dice, or put them in the position." if error.rule == "not-rolled" else ""
        note(f"error: {error.rule}: {error}{hint}")
    elif isinstance(error, OSError) and error.filename:
        note(f"error: {error.filename}: {error.strerror}")
    else:
        note(f"error: {error}")
    return BAD_INPUT
