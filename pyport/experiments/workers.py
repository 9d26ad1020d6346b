"""Where joblib runs splits and PSO's particles: in this process, in several, or on a Dask cluster."""

import logging
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Future
from contextlib import contextmanager
from typing import Any

from joblib import ParallelBackendBase, parallel_config

from pyport.readers import BadInput

SECONDS_TO_WAIT = 15  # for the scheduler to answer, and again for its first worker


@contextmanager
def workers(jobs: int = 1, scheduler: str | None = None) -> Iterator[None]:
    if scheduler:
        with _client(scheduler) as client, parallel_config(backend=_Cluster(client), n_jobs=-1):
            yield
    elif jobs == 0:
        raise BadInput("--jobs must be at least 1, or -1 for one process a core.")
    else:
        try:
            with parallel_config(n_jobs=jobs):
                yield
        except BrokenExecutor as error:
            raise BadInput("A worker process was ended, perhaps for lack of memory. Try fewer --jobs.") from error


@contextmanager
def _client(address: str) -> Iterator[Any]:
    try:
        from distributed import Client, KilledWorker
    except ImportError as error:
        raise BadInput("--scheduler needs pyport's dask extra. Install it with: pip install distributed") from error
    try:
        client = Client(address, timeout=SECONDS_TO_WAIT, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise BadInput(f"Cannot reach a Dask scheduler at {address}: {error}") from error
    with _without_logs(), client, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Sending large graph")  # by design: see _Cluster
        try:
            client.wait_for_workers(1, timeout=SECONDS_TO_WAIT)
        except TimeoutError as error:
            raise BadInput(f"The Dask scheduler at {address} has no workers.") from error
        try:
            yield client
        except ModuleNotFoundError as error:
            raise BadInput(f"A worker of {address} cannot run pyport ({error}). Install it on every worker.") from error
        except KilledWorker as error:
            raise BadInput(f"One task ended several workers of {address}; they may have too little memory.") from error
        except CancelledError as error:
            raise BadInput(f"The Dask scheduler at {address} stopped, or cancelled the work.") from error


@contextmanager
def _without_logs() -> Iterator[None]:
    """Dask logs a traceback for each lost connection, which the user gets as one message instead."""
    logging.disable(logging.ERROR)
    try:
        yield
    finally:
        logging.disable(logging.NOTSET)


class _Cluster(ParallelBackendBase):
    """Each task carries its own data, so the scheduler can run it again when a worker is lost.

    joblib's "dask" back end scatters large arguments instead, and they vanish with the worker that holds them.
    """

    supports_retrieve_callback = True

    def __init__(self, client: Any) -> None:
        super().__init__()
        self._client = client
        self._executor = client.get_executor(pure=False)

    def effective_n_jobs(self, n_jobs: int | None) -> int:
        return max(2, sum(self._client.nthreads().values()))  # told 1, joblib would stay in this process

    def submit(self, func: Callable[[], Any], callback: Any = None) -> Future[Any]:
        future = self._executor.submit(_call, func)
        future.add_done_callback(callback)
        return future

    def retrieve_result_callback(self, future: Future[Any]) -> Any:
        return future.result()


def _call(task: Callable[[], Any]) -> Any:
    return task()
