"""Answers questions about the commits that led to the base."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, lru_cache

from chesterton.model.source import Step
from chesterton.project.cache import Cache
from chesterton.project.git import Git
from chesterton.project.objects import commit_source

MOST_COMMITS = 2000
"""How far back a deleted file is looked for."""
MOST_VERSIONS = 25
"""In how many of a file's versions a deleted symbol is looked for."""


class GitHistory:
    def __init__(self, git: Git, commit: str, cache: Cache) -> None:
        self._git = git
        self._cache = cache
        self.commit = commit
        # A step holds two whole listings, so few are kept.
        self._source = lru_cache(maxsize=4)(lambda commit: commit_source(git, commit))

    def _remembered(self, question: str, ask: Callable[[], list[str]]) -> tuple[str, ...]:
        answer = self.recall(question)
        if answer is None:
            answer = tuple(ask())
            self.remember(question, answer)
        return answer

    def recall(self, question: str) -> tuple[str, ...] | None:
        answer: tuple[str, ...] | None = self._cache.load(f"{self.commit} {question}")
        return answer

    def remember(self, question: str, answer: Sequence[str]) -> None:
        self._cache.store(f"{self.commit} {question}", tuple(answer))

    def touching(self, path: str) -> tuple[str, ...]:
        arguments = (
            "rev-list",
            f"-{MOST_VERSIONS}",
            "--no-merges",
            self.commit,
            "--",
            f":(literal){self._git.prefix}{path}",
        )
        return self._remembered(f"touching {path}", lambda: self._git.start(*arguments).output().split())

    def endings(self) -> Mapping[str, str]:
        return self._endings

    @cached_property
    def _endings(self) -> dict[str, str]:
        git = self._git

        def ask() -> list[str]:
            commits = git.start("rev-list", f"-{MOST_COMMITS}", "--no-merges", self.commit, "--").output()
            options = ("--stdin", "-r", "-z", "--no-renames", "--diff-filter=D", "--name-status")
            return git.start("diff-tree", *options, *git.within, fed=True).items(feed=commits.encode())

        endings: dict[str, str] = {}
        commit, items = "", iter(self._remembered("endings", ask))
        for item in items:
            if item == "D":
                endings.setdefault(next(items)[len(git.prefix) :], commit)
            else:
                commit = item
        return endings

    def step(self, commit: str) -> Step:
        git = self._git
        options = ("-r", "-z", "--no-renames", "--name-only", "--no-commit-id")
        changed = self._remembered(
            f"step {commit}", lambda: git.start("diff-tree", *options, commit, *git.within).items()
        )
        # A first commit, and the oldest one of a shallow clone, has no parent and shows no change.
        before = self._source(f"{commit}^" if changed else commit)
        return Step(before, self._source(commit), frozenset(git.relative(list(changed))))

    def holding(self, word: str) -> tuple[str, ...]:
        git = self._git
        arguments = ("grep", "-z", "-l", "-i", "-I", "-F", "--no-textconv", "--full-name", "-e", word, self.commit)

        def ask() -> list[str]:
            found = git.start(*arguments, *git.within).items(tolerate=[1])
            return git.relative([item.partition(":")[2] for item in found])

        return self._remembered(f"holding {word}", ask)
