"""The exit codes, and the ways to write."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress

from dicechess.support.text import printable

FINDING = 1
BAD_INPUT = 2
ENGINE_FAILED = 3
INTERRUPTED = 130
stops: list[tuple[int, float]] = []  # for each signal that has come, its exit code and its time


def note(text: str) -> None:
    """Write to stderr, if that can be done."""
    with suppress(OSError):
        print("\n".join(map(printable, text.split("\n"))), file=sys.stderr, flush=True)


def print_note(text: object) -> None:
    note(f"note: {text}")


def ignoring_a_closed_pipe() -> AbstractContextManager[None]:
    """Around the writing of a verdict, whose exit code holds whoever reads it."""
    return suppress(BrokenPipeError)


def print_lines(items: Iterable[object]) -> None:
    sys.stdout.writelines(f"{item}\n" for item in items)


def print_json(value: object) -> None:
    print(json.dumps(value))


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[..., object]]:
    """A function of (done, total) that draws progress and the time left, on a terminal only."""
    if not sys.stderr.isatty():
        yield lambda done, total, description=None: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total, **label: bar.update(task, completed=done, total=total, **label)
