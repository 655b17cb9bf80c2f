"""Choose where work runs: here, in processes of this machine, or on a cluster."""

from concurrent.futures import Executor
from contextlib import AbstractContextManager

from dicechess import DiceChessError
from dicechess.parallel.cluster import dask_cluster
from dicechess.parallel.executors import process_pool
from dicechess.support.values import whole


def workers(jobs: int, scheduler: str | None) -> AbstractContextManager[Executor | None]:
    if (jobs := whole(jobs, "jobs", 1)) > 1 and scheduler is not None:
        raise DiceChessError("give --jobs or --scheduler, not both")
    return process_pool(jobs) if scheduler is None else dask_cluster(scheduler)
