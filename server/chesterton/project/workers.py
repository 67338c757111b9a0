"""Parses large batches in worker processes, and keeps what comes from saved files in the cache."""

import os
import sys
import threading
from collections.abc import Callable, Sequence
from typing import Any

from chesterton.analysis.memo import Job, Memo
from chesterton.project.cache import Cache

# Below this, starting workers costs more than they save.
_WORTH_WORKERS_BYTES = 1024 * 1024
_CHUNK = 8
_MOST_WORKERS = 8


class ProjectMemo(Memo):
    def __init__(self, cache: Cache) -> None:
        super().__init__()
        self._cache = cache

    def _load(self, job: Job, version: str) -> Any:
        return self._cache.load(_question(job, version))

    def _store(self, job: Job, version: str, result: Any) -> None:
        self._cache.store(_question(job, version), result)

    def _run(self, jobs: Sequence[Job], finished: Callable[[int, Any], None]) -> None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        if cores < 2 or len(jobs) < 2 * _CHUNK or sum(len(job.content) for job in jobs) < _WORTH_WORKERS_BYTES:
            super()._run(jobs, finished)
            return
        import multiprocessing
        from concurrent.futures import ProcessPoolExecutor

        # A fresh interpreter would otherwise import from the current folder, which may be an untrusted repository.
        os.environ["PYTHONSAFEPATH"] = "1"
        method = "fork" if sys.platform == "linux" and threading.active_count() == 1 else "spawn"
        pool = ProcessPoolExecutor(min(cores, _MOST_WORKERS), multiprocessing.get_context(method), _die_with_parent)
        try:
            for position, result in enumerate(pool.map(Job.run, jobs, chunksize=_CHUNK)):
                finished(position, result)
        finally:
            pool.shutdown(cancel_futures=True)


def _question(job: Job, version: str) -> str:
    return f"{job.function.__name__} {job.path} {version} {job.question!r}"


def _die_with_parent() -> None:
    import multiprocessing
    import signal

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()
