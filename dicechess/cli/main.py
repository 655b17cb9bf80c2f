"""The list of commands, and how any of them ends."""

import io
import os
import signal
import sys

import typer

from dicechess import DiceChessError, IllegalMove
from dicechess.cli import counting, exploring, judging, listing, playing, showing
from dicechess.cli.common import BAD_INPUT, INTERRUPTED, note

app = typer.Typer(
    help="The rules of Dice Chess, to read, to run and to test engines against.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    showing.show,
    listing.moves,
    listing.turns,
    counting.perft,
    showing.odds,
    listing.serve,
    judging.diff,
    judging.suite,
    judging.replay,
    showing.explain,
    exploring.tree,
    playing.play,
    exploring.repl,
):
    app.command()(command)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8", errors="replace")
    # Leaving by an exception lets each command stop the processes that it started.
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda number, _: sys.exit(128 + number))
    sys.exit(run(sys.argv[1:]))


def run(arguments: list[str]) -> int:
    """Run one command, and return its exit code."""
    try:
        try:
            app(arguments, prog_name="dicechess")
        finally:
            sys.stdout.flush()
    except SystemExit as stop:
        # typer takes a closed pipe for a failure, but the reader has merely had enough.
        return _pipe_closed() if isinstance(stop.__context__, BrokenPipeError) else _code(stop)
    except BrokenPipeError:
        return _pipe_closed()
    except KeyboardInterrupt:
        return INTERRUPTED
    except IllegalMove as error:
        hint = " Give --dice, or put them in the position." if error.rule == "not-rolled" else ""
        note(f"error: {error.rule}: {error}{hint}")
    except DiceChessError as error:
        note(f"error: {error}")
    except OSError as error:
        note(f"error: {f'{error.filename}: ' if error.filename else ''}{error.strerror or error}")
    return BAD_INPUT


def _code(stop: SystemExit) -> int:
    return stop.code if isinstance(stop.code, int) else 0


def _pipe_closed() -> int:
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0
