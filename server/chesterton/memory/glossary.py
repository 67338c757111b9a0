"""Other ways to say the words of a query, in either language."""

from collections.abc import Iterator
from importlib.resources import files

from chesterton.memory.words import stem, words_of


def rewordings(query: str) -> Iterator[tuple[list[str], list[str]]]:
    """For each meaning that the query touches: the terms that it uses, and those that it could have used."""
    stems = f" {' '.join(map(stem, words_of(query)))} "
    for line in files("chesterton.memory").joinpath("glossary.txt").read_text(encoding="utf-8").splitlines():
        terms = [] if line.startswith("#") else line.split(", ")
        used = [t for t in terms if (f" {' '.join(map(stem, t.split()))} " in stems if t.isascii() else t in query)]
        if used:
            yield used, [term for term in terms if term not in used]
