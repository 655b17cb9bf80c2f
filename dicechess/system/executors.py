"""Run work units on an executor, and make one from processes of this machine."""

import os
import pickle
import signal
import threading
import time
import traceback
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager, suppress
from functools import lru_cache
from itertools import chain, islice
from typing import Any, NamedTuple, TypeVar

from dicechess import DiceChessError, __version__
from dicechess.search.choice import with_house_rule_cache
from dicechess.support.by_value import new_token
from dicechess.system.failures import stop_signals
from dicechess.system.sending import Rules, Sender, Sent, dumps_naming, loads_naming, received

IN_THE_WORK = "This was raised in a worker process."
ONE_AT_A_TIME = threading.Lock()  # the threads of a Dask worker would share the searches' memories
Unit = TypeVar("Unit")
Result = TypeVar("Result")


class Raised(NamedTuple):
    """What a unit raised, in place of its result: an executor dies of an error it cannot open."""

    error: Sent


def run_in_order(
    executor: Executor | None, work: Callable[[Unit], Result], units: Iterable[Unit], ahead: int
) -> Iterator[Result]:
    """Like `map`, with at most `ahead` units under way. With no executor they run here.

    Before Ctrl-C is passed on, it gives the results that were waiting for a slower one.
    """
    if executor is None:
        yield from map(with_house_rule_cache(work), units)
        return
    first = list(islice(units := iter(units), 1))  # it shows which house rules the units hold
    sender = Sender()
    is_remote = not hasattr(executor, "shutdown")
    run = pickle.dumps(
        (new_token(), sender.sent((work, first, sender.rules), with_files=is_remote))
    )
    jobs = (dumps_naming(sender.rules, unit) for unit in chain(first, units))
    futures = (executor.submit(_in_a_worker, __version__, run, job) for job in jobs)
    pending = deque(islice(futures, ahead))
    try:
        while pending:
            result = loads_naming(sender.rules, _result_of(pending[0]))
            pending.popleft()
            yield result
            pending.extend(islice(futures, 1))
    except KeyboardInterrupt:
        finished = (each for each in pending if each.done())
        results = (each.result() for each in finished if not each.exception())
        yield from (loads_naming(sender.rules, each) for each in results if type(each) is bytes)
        raise


def _result_of(future: Future[Any]) -> Any:
    if isinstance(result := future.result(), Raised):
        raise received(result.error)
    return result


@lru_cache(maxsize=1)
def _work_of(run: bytes) -> tuple[Callable[[Any], Any], Rules]:
    work, _, rules = received(pickle.loads(run)[1])
    return with_house_rule_cache(work, {}), rules


def _in_a_worker(version: str, run: bytes, unit: bytes) -> bytes | Raised:
    """Do one unit. It is opened here, since a Dask worker dies of what it cannot open itself."""
    check_release(version, __version__)
    with ONE_AT_A_TIME:
        try:
            work, rules = _work_of(run)
            return dumps_naming(rules, work(loads_naming(rules, unit)))
        except Exception as error:
            return Raised(_as_sent(error))


def _as_sent(error: Exception) -> Sent:
    error.add_note(IN_THE_WORK)
    error.add_note("".join(traceback.format_tb(error.__traceback__, -3)).rstrip())
    with suppress(Exception):
        received(sent := Sender().alone(error))
        return sent
    return Sender().alone(DiceChessError(f"a worker raised {type(error).__name__}: {error}"))


def check_release(ours: str, theirs: str) -> None:
    if theirs != ours:
        raise DiceChessError(f"a worker has dicechess {theirs}: install {ours} on every worker")


def is_from_the_work(error: BaseException) -> bool:
    """Whether the work raised `error`, and not the executor, whose errors may look the same."""
    return IN_THE_WORK in getattr(error, "__notes__", ())


@contextmanager
def process_pool(jobs: int) -> Iterator[Executor | None]:
    """`jobs` processes, which end with the block, even in mid-unit. One job needs no pool."""
    if jobs == 1:
        yield None
        return
    from loky import ProcessPoolExecutor

    with _hang_ups_held():  # loky's helper would die of one, and print tracebacks
        pool = ProcessPoolExecutor(jobs, initializer=_follow, initargs=(os.getpid(),))
    try:
        yield pool
    except BrokenExecutor:
        raise DiceChessError("a worker process died, perhaps for lack of memory") from None
    finally:
        pool.shutdown(kill_workers=True)


@contextmanager
def _hang_ups_held() -> Iterator[None]:
    """Block SIGHUP. A process that is started meanwhile blocks it for good."""
    if not hasattr(signal, "SIGHUP"):
        yield
        return
    held = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGHUP])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, held)


def _follow(parent_id: int) -> None:
    """Ignore signals, and exit when the parent process dies."""
    import psutil

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            parent = psutil.Process(parent_id)
            while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.2)
        os._exit(1)

    for stop in stop_signals():
        signal.signal(stop, lambda number, frame: None)  # a bot would inherit SIG_IGN
    threading.Thread(target=watch, daemon=True).start()
