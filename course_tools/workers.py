"""Pools of workers."""

import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from importlib import import_module
lazy import multiprocessing
lazy from concurrent.futures import ProcessPoolExecutor

lazy from threadpoolctl import threadpool_limits

from .errors import WorkbookError

MAX_DEFAULT_WORKERS = 8


def count_default_workers() -> int:
    return min(os.process_cpu_count() or 1, MAX_DEFAULT_WORKERS)


@contextmanager
def start_worker_pool(worker_count: int) -> Iterator[ProcessPoolExecutor]:
    """Start processes that each use one BLAS thread, in the same way on every system."""
    pool = ProcessPoolExecutor(
        worker_count, multiprocessing.get_context("spawn"), _initialize_worker
    )
    try:
        yield pool
    except (BrokenExecutor, MemoryError) as error:
        raise WorkbookError(
            "A worker was stopped, perhaps for lack of memory. Try again with --workers 1."
        ) from error
    finally:
        pool.shutdown(cancel_futures=True)


def _initialize_worker() -> None:
    import_module("scipy.linalg")  # the limit applies only to libraries that are loaded
    threadpool_limits(1)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # stop on Ctrl+C, with no traceback
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
