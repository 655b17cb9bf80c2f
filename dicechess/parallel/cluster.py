"""An executor on an existing Dask cluster, which runs a unit again if its worker dies."""

import logging
import re
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager
from importlib.util import find_spec
from typing import Any

from dicechess import DiceChessError, ParseError
from dicechess.text.tidy import quoted

CONNECT_SECONDS = 5
ADDRESS = re.compile(r"(?:(?:tcp|tls)://)?[\w.:\[\]-]+:([0-9]{1,5})", re.ASCII)


@contextmanager
def dask_cluster(address: str) -> Iterator[Executor]:
    if not (match := ADDRESS.fullmatch(address)) or not 0 < int(match[1]) < 2**16:
        raise ParseError("scheduler", f"{quoted(address)} is not an address like tcp://host:8786")
    if not find_spec("distributed"):
        raise DiceChessError("a scheduler needs the dask extra: pip install '.[dask]'")
    from distributed import KilledWorker

    logging.disable()  # Dask logs tracebacks for what the errors below say in a line
    try:
        with _connect(address) as client:
            _check_workers(client)
            yield client.get_executor(pure=False)
    except (CancelledError, KilledWorker, OSError) as error:
        raise DiceChessError(f"the cluster at {address} gave up: {error!r:.200}") from None
    finally:
        logging.disable(logging.NOTSET)


def _connect(address: str) -> Any:
    from distributed import Client, Security

    if address.startswith("tls") and not Security().get_connection_args("client")["ssl_context"]:
        raise DiceChessError("a tls:// scheduler needs certificates in Dask's configuration")
    try:
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise DiceChessError(f"cannot reach the scheduler at {address}: {error}") from None


def _check_workers(client: Any) -> None:
    try:
        client.wait_for_workers(1, timeout=CONNECT_SECONDS)
    except TimeoutError:
        raise DiceChessError("the scheduler has no workers") from None
    # A lambda travels whole, so it runs where the package is missing too.
    found = client.run(lambda: bool(find_spec("dicechess")), on_error="ignore")
    if not all(found.values()):
        raise DiceChessError("a worker of the cluster does not have dicechess installed")
