"""Remembers the results of pure functions of a file's content."""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from hashlib import blake2b
from typing import Any, NamedTuple, TypeVar, cast

T = TypeVar("T")
Progress = Callable[[int, int], None]

# Base, disk and buffer. Keeping no more is what holds memory flat while someone types.
_VERSIONS = 3
_SLOTS = 60_000


class Job(NamedTuple):
    """A call of `function(path, content, question)`. The function is at module level, so that a worker can run it."""

    function: Callable[[str, bytes, Any], Any]
    path: str
    content: bytes
    question: Hashable
    lasting: bool = True
    """False for text that the next keystroke replaces, which is not worth a place on disk."""

    def run(self) -> Any:
        return self.function(self.path, self.content, self.question)


def digest(content: bytes) -> str:
    return blake2b(content, digest_size=12).hexdigest()


# One keystroke asks many questions about the same few texts.
_version_of = lru_cache(maxsize=8)(digest)


class Memo:
    """In memory and in this process. The project layer extends it with a cache on disk and with workers."""

    def __init__(self) -> None:
        self._slots: dict[Hashable, tuple[tuple[str, Any], ...]] = {}

    def get(self, function: Callable[[str, bytes, Any], T], path: str, content: bytes, question: Hashable = None) -> T:
        return cast(T, self.get_all([Job(function, path, content, question)])[0])

    def get_all(self, jobs: Sequence[Job], progress: Progress | None = None) -> list[Any]:
        versions = [_version_of(job.content) for job in jobs]
        results = [self._recall(job, version) for job, version in zip(jobs, versions, strict=True)]
        missing = [index for index, result in enumerate(results) if result is None]

        def finished(position: int, result: Any) -> None:
            index = missing[position]
            results[index] = result
            self._keep(jobs[index], versions[index], result)
            if jobs[index].lasting:
                self._store(jobs[index], versions[index], result)
            if progress:
                progress(position + 1, len(missing))

        self._run([jobs[index] for index in missing], finished)
        return results

    def _recall(self, job: Job, version: str) -> Any:
        held = self._slots.get((job.function, job.path, job.question), ())
        result = next((result for known, result in held if known == version), None)
        if result is None:
            result = self._load(job, version)
        if result is not None:
            self._keep(job, version, result)
        return result

    def _keep(self, job: Job, version: str, result: Any) -> None:
        if len(self._slots) >= _SLOTS:
            self._slots = {}
        slot = (job.function, job.path, job.question)
        others = [held for held in self._slots.get(slot, ()) if held[0] != version]
        self._slots[slot] = ((version, result), *others[: _VERSIONS - 1])

    def _run(self, jobs: Sequence[Job], finished: Callable[[int, Any], None]) -> None:
        for position, job in enumerate(jobs):
            finished(position, job.run())

    def _load(self, job: Job, version: str) -> Any:
        return None

    def _store(self, job: Job, version: str, result: Any) -> None:
        pass
