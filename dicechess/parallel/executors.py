"""Run work units on an executor, and make one from processes of this machine."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager
from typing import TypeVar

from dicechess import DiceChessError

Unit = TypeVar("Unit")
Result = TypeVar("Result")


def run_in_order(
    executor: Executor | None, work: Callable[[Unit], Result], units: Iterable[Unit], ahead: int
) -> Iterator[Result]:
    """Like `map`, with at most `ahead` units under way. With no executor they run here."""
    if executor is None:
        yield from map(work, units)
        return
    pending: deque[Future[Result]] = deque()
    for unit in units:
        pending.append(executor.submit(work, unit))
        if len(pending) >= ahead:
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


@contextmanager
def process_pool(jobs: int) -> Iterator[Executor | None]:
    """`jobs` processes, which end with the block, even in mid-unit. One job needs no pool."""
    if jobs == 1:
        yield None
        return
    from concurrent.futures import ProcessPoolExecutor

    # A fork does not run the user's script again, so it needs no `__main__` guard.
    method = multiprocessing.get_start_method(allow_none=True)
    context = multiprocessing.get_context(
        method or ("fork" if sys.platform == "linux" else "spawn")
    )
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(jobs, context, initializer=_follow_the_parent)
    try:
        _start(pool)
        yield pool
    except BrokenExecutor:
        raise DiceChessError("a worker process died, perhaps for lack of memory") from None
    finally:
        for worker in set(multiprocessing.active_children()) - others:
            worker.terminate()
        pool.shutdown(cancel_futures=True)


def _start(pool: Executor) -> None:
    try:
        pool.submit(int).result()
    except BrokenExecutor:
        why = "a script that uses jobs needs its work under `if __name__ == '__main__':`"
        raise DiceChessError(f"the worker processes could not start: {why}") from None


def _follow_the_parent() -> None:
    """Leave Ctrl-C to it, and end when it does, even if it is killed."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=watch, daemon=True).start()
