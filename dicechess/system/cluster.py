"""Where work runs: in processes of this machine, or on a Dask cluster that is running."""

import asyncio
import pkgutil
import re
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial
from importlib.metadata import version
from importlib.util import find_spec
from threading import Event, Thread
from types import SimpleNamespace
from typing import Any, cast

from dicechess import DiceChessError, ParseError, __version__
from dicechess.support.text import quoted
from dicechess.support.values import whole
from dicechess.system.executors import check_release, is_from_the_work, process_pool

CONNECT_SECONDS = 5
DESERTED_SECONDS = 10  # time enough for Dask to replace a worker
ADDRESS = re.compile(r"(?:(?:tcp|tls)://)?[\w.:\[\]-]+:([0-9]{1,5})", re.ASCII)


def workers(jobs: int, scheduler: str | None) -> AbstractContextManager[Executor | None]:
    if (jobs := whole(jobs, "jobs", 1)) > 1 and scheduler is not None:
        raise DiceChessError("give --jobs or --scheduler, not both")
    return process_pool(jobs) if scheduler is None else dask_cluster(scheduler)


@contextmanager
def dask_cluster(address: str) -> Iterator[Executor]:
    """Connect to a Dask cluster. It runs a unit again if its worker dies."""
    if not (match := ADDRESS.fullmatch(address)) or not 0 < int(match[1]) < 2**16:
        raise ParseError("scheduler", f"{quoted(address)} is not an address like tcp://host:8786")
    if not find_spec("distributed"):
        raise DiceChessError("a scheduler needs the dask extra: pip install '.[dask]'")
    from dask import config
    from distributed import Client, KilledWorker

    done = Event()
    deserted = Event()
    _check_scheduler(address)
    try:
        with (
            config.set({"distributed.comm.timeouts.connect": CONNECT_SECONDS}),
            Client(address, timeout=CONNECT_SECONDS, set_as_default=False) as client,
        ):
            _check_workers(client)
            Thread(target=_watch, args=(client, done, deserted), daemon=True).start()
            # Not `get_executor`, whose futures wait for ever if a result cannot be fetched.
            yield cast(Executor, SimpleNamespace(submit=partial(client.submit, pure=False)))
    except Exception as error:
        is_dasks = isinstance(error, CancelledError | KilledWorker | OSError | RuntimeError)
        if is_from_the_work(error) or not (is_dasks or deserted.is_set()):
            raise
        why = "it has lost its last worker" if deserted.is_set() else f"{error!r:.200}"
        raise DiceChessError(f"the cluster at {address} gave up: {why}") from None
    finally:
        done.set()


def _watch(client: Any, done: Event, deserted: Event) -> None:
    """Close the client once the cluster has lost its workers.

    Dask would wait for ever for a worker to come. Closing the client cancels what waits.
    """
    seconds_alone = 0
    with suppress(Exception):
        while not done.wait(1) and seconds_alone < DESERTED_SECONDS:
            seconds_alone = 0 if client.nthreads() else seconds_alone + 1
        if not done.is_set():
            deserted.set()
            client.close()


def _check_scheduler(address: str) -> None:
    """Refuse what is no scheduler of our version.

    A client would wait for ever on what is none, and fails in many ways on another version.
    """
    from distributed import Security, rpc

    settings = Security().get_connection_args("client")
    if address.startswith("tls") and not settings["ssl_context"]:
        raise DiceChessError("a tls:// scheduler needs certificates in Dask's configuration")

    async def ask() -> tuple[Any, Any]:
        async with asyncio.timeout(CONNECT_SECONDS), rpc(address, connection_args=settings) as peer:
            return await peer.identity(), await peer.versions()

    try:
        with ThreadPoolExecutor(1) as thread:  # a notebook's own thread has a loop already
            identity, versions = thread.submit(asyncio.run, ask()).result()
    except Exception as error:
        why = str(error) or f"no scheduler has answered there in {CONNECT_SECONDS} seconds"
        raise DiceChessError(f"cannot reach the scheduler at {address}: {why}") from None
    if identity["type"] != "Scheduler":
        raise DiceChessError(f"{address} is a Dask worker: give the address of its scheduler")
    if (theirs := versions["packages"]["distributed"]) != (ours := version("distributed")):
        raise DiceChessError(f"the scheduler runs Dask {theirs}, and we {ours}: install the same")


def _check_workers(client: Any) -> None:
    try:
        client.wait_for_workers(1, timeout=CONNECT_SECONDS)
    except TimeoutError:
        raise DiceChessError("the scheduler has no workers") from None
    try:
        versions = client.run(pkgutil.resolve_name, "dicechess:__version__")
    except (ImportError, AttributeError):
        why = "a worker of the cluster does not have dicechess installed, or has an older release"
        raise DiceChessError(why) from None
    for each in versions.values():
        check_release(__version__, each)
