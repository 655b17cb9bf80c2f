"""Run work units on an executor, and make one from processes of this machine."""

import os
import pickle
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor
from contextlib import contextmanager
from functools import partial
from itertools import islice
from typing import Any, TypeVar

from dicechess import DiceChessError, __version__
from dicechess.parallel.process import RUNNING
from dicechess.support.parcels import packed

IN_THE_WORK = "This was raised in a worker process."
ONE_AT_A_TIME = threading.Lock()  # the threads of a Dask worker would share the searches' memories
Unit = TypeVar("Unit")
Result = TypeVar("Result")


def run_in_order(
    executor: Executor | None, work: Callable[[Unit], Result], units: Iterable[Unit], ahead: int
) -> Iterator[Result]:
    """Like `map`, with at most `ahead` units under way. With no executor they run here.

    Before Ctrl-C is passed on, it gives the results that were waiting for a slower one.
    """
    if executor is None:
        yield from map(work, units)
        return
    jobs = (packed(partial(work, unit), "the work") for unit in units)
    futures = (executor.submit(_in_a_worker, __version__, job) for job in jobs)
    pending = deque(islice(futures, ahead))
    try:
        while pending:
            result = pending[0].result()
            pending.popleft()
            yield result
            pending.extend(islice(futures, 1))
    except KeyboardInterrupt:
        finished = (each for each in pending if each.done())
        yield from (each.result() for each in finished if not each.exception())
        raise


def _in_a_worker(version: str, job: bytes) -> Any:
    """The job is opened here, since a Dask worker dies of one that it cannot open itself."""
    check_release(version, __version__)
    try:
        with ONE_AT_A_TIME:
            return pickle.loads(job)()
    except Exception as error:
        error.add_note(IN_THE_WORK)
        raise


def check_release(ours: str, theirs: str) -> None:
    if theirs != ours:
        raise DiceChessError(f"a worker has dicechess {theirs}: install {ours} on every worker")


def is_from_the_work(error: BaseException) -> bool:
    """As opposed to the executor's own errors, which may be of the same class."""
    return IN_THE_WORK in getattr(error, "__notes__", ())


@contextmanager
def process_pool(jobs: int) -> Iterator[Executor | None]:
    """`jobs` processes, which end with the block, even in mid-unit. One job needs no pool."""
    if jobs == 1:
        yield None
        return
    from loky import ProcessPoolExecutor

    pool = ProcessPoolExecutor(jobs, initializer=_follow, initargs=(os.getpid(),))
    try:
        yield pool
    except BrokenExecutor:
        raise DiceChessError("a worker process died, perhaps for lack of memory") from None
    finally:
        pool.shutdown(kill_workers=True)


def _follow(parent: int) -> None:
    """Leave Ctrl-C to it, and end when it ends, even if it is killed."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        for process in list(RUNNING):
            process.kill()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
