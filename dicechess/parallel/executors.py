"""Run work units on an executor, and make one from processes of this machine."""

import signal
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
    from multiprocessing import active_children

    others = set(active_children())
    pool = ProcessPoolExecutor(jobs, initializer=_leave_ctrl_c_to_the_parent)
    try:
        yield pool
    except BrokenExecutor:
        raise DiceChessError("a worker process died, perhaps for lack of memory") from None
    finally:
        for worker in set(active_children()) - others:
            worker.terminate()
        pool.shutdown(cancel_futures=True)


def _leave_ctrl_c_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
