"""Run work units on an executor, and make one from processes of this machine."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor
from contextlib import contextmanager
from itertools import islice
from multiprocessing.connection import Connection, wait
from typing import TypeVar

from dicechess import DiceChessError
from dicechess.parallel.process import RUNNING
from dicechess.plumbing.sources import fingerprint

IN_THE_WORK = "This was raised in a worker process."
OTHER_RULES = "a worker runs other rules than this copy: install the same code on every worker"
Unit = TypeVar("Unit")
Result = TypeVar("Result")


def run_in_order(
    executor: Executor | None,
    work: Callable[[Unit], Result],
    units: Iterable[Unit],
    ahead: int,
    rescue: bool = False,
) -> Iterator[Result]:
    """Like `map`, with at most `ahead` units under way. With no executor they run here.

    With `rescue`, Ctrl-C first gives the results that were waiting for a slower one.
    """
    if executor is None:
        yield from map(work, units)
        return
    futures = (executor.submit(_in_a_worker, fingerprint(), work, unit) for unit in units)
    pending = deque(islice(futures, ahead))
    try:
        while pending:
            pending[0].result()
            yield pending.popleft().result()
            pending.extend(islice(futures, 1))
    except KeyboardInterrupt:
        yield from (
            each.result() for each in pending if rescue and each.done() and not each.exception()
        )
        raise


def _in_a_worker(rules: str, work: Callable[[Unit], Result], unit: Unit) -> Result:
    if fingerprint() != rules:
        raise DiceChessError(OTHER_RULES)
    try:
        return work(unit)
    except Exception as error:
        error.add_note(IN_THE_WORK)
        raise


def is_from_the_work(error: BaseException) -> bool:
    """As opposed to the executor's own errors, which may be of the same class."""
    return IN_THE_WORK in getattr(error, "__notes__", ())


@contextmanager
def process_pool(jobs: int) -> Iterator[Executor | None]:
    """`jobs` processes, which end with the block, even in mid-unit. One job needs no pool."""
    if jobs == 1:
        yield None
        return
    from concurrent.futures import ProcessPoolExecutor

    # A fork does not run the user's script again, so it needs no `__main__` guard. From Python 3.14
    # on, merely making a lock selects forkserver, so only a choice of spawn is surely the user's.
    method = multiprocessing.get_start_method(allow_none=True)
    may_fork = sys.platform == "linux" and method != "spawn"
    context = multiprocessing.get_context("fork" if may_fork else method or "spawn")
    stop, stopper = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(jobs, context, initializer=_follow_the_parent, initargs=(stop,))
    try:
        _start(pool)
        yield pool
    except BrokenExecutor:
        raise DiceChessError("a worker process died, perhaps for lack of memory") from None
    finally:
        stopper.send(None)  # nobody reads it, so each of our workers sees it, and no other process
        pool.shutdown(cancel_futures=True)


def _start(pool: Executor) -> None:
    try:
        pool.submit(int).result()
    except BrokenExecutor:
        why = "a script that uses jobs needs its work under `if __name__ == '__main__':`"
        raise DiceChessError(f"the worker processes could not start: {why}") from None


def _follow_the_parent(stop: Connection) -> None:
    """Leave Ctrl-C to it, and end when it says so or ends, even if it is killed."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            wait([parent.sentinel, stop])
            for process in list(RUNNING):
                process.kill()
            os._exit(1)

    RUNNING.clear()  # a fork has a copy of its parent's
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=watch, daemon=True).start()
