"""Ranks records against a query with SQLite's FTS5. The index lives in memory, so it is never stale."""

import re
import sqlite3
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import pairwise
from typing import NamedTuple

from chesterton.memory.glossary import rewordings
from chesterton.memory.words import in_sequence, stem, telling_words, words_of
from chesterton.model.errors import UserError

_TITLE_WEIGHT = 3.0
_REWORDING_WEIGHT = 0.8
_NEIGHBOURS_WEIGHT = 0.3
_BEGINNING_WEIGHT = 0.5
_FAMILY_LETTERS = 6
"""How many letters two words of one family share, as "detector" and "detection" do, which stemming keeps apart."""


class Hit(NamedTuple):
    id: str
    kind: str
    """A record's or a note's kind, `boot` or `checkpoint`."""
    title: str
    status: str
    path: str
    line: int
    text: str
    date: str
    source: str
    repeats: int = 1
    """In how many checkpoints these words stand."""


def rank(candidates: Sequence[Hit], query: str, ids: Sequence[str] = ()) -> list[Hit]:
    """Best first, without those that share no word with the query. `ids` are searched for only as wholes."""
    with closing(_index(candidates)) as index:
        scores: Counter[int] = Counter()
        for weight, found in _evidence(index, query, ids):
            scores.update({row: weight * score for row, score in found.items()})
    return [candidates[row] for row in sorted(scores, key=lambda row: (-scores[row], row))]


def _evidence(index: sqlite3.Connection, query: str, ids: Sequence[str]) -> Iterator[tuple[float, dict[int, float]]]:
    words = telling_words(query) or ([] if ids else list(dict.fromkeys(words_of(query))))
    for word in words:
        yield 1, (exact := _scores(index, [word]))
        if word.isascii() and word.isalpha() and len(stem(word)) >= _FAMILY_LETTERS - 1:
            family = _scores(index, [stem(word)[:_FAMILY_LETTERS]], ending="*")
            yield _BEGINNING_WEIGHT, {row: score for row, score in family.items() if row not in exact}
    for neighbours in pairwise(word for word in words if word.isascii()):
        yield _NEIGHBOURS_WEIGHT, _scores(index, neighbours)
    # `V2-4A` or `load_legacy` as a whole says more than its parts do.
    for compound in dict.fromkeys([*ids, *re.findall(r"[A-Za-z0-9]+(?:[-_./][A-Za-z0-9]+)+", query)]):
        yield 1, _scores(index, in_sequence(compound))
    for used, others in rewordings(query):
        found = {row for term in used for row in _scores(index, in_sequence(term))}
        best: Counter[int] = Counter()
        for term in others:
            best |= Counter(_scores(index, in_sequence(term)))
        yield _REWORDING_WEIGHT, {row: score for row, score in best.items() if row not in found}


def _index(candidates: Sequence[Hit]) -> sqlite3.Connection:
    index = sqlite3.connect(":memory:")
    try:
        index.execute("CREATE VIRTUAL TABLE records USING fts5(title, text, content='', tokenize='porter unicode61')")
    except sqlite3.OperationalError as error:
        raise UserError(f"recall needs a Python whose SQLite has FTS5: {error}") from error
    rows = ((i, " ".join(words_of(hit.title)), " ".join(words_of(hit.text))) for i, hit in enumerate(candidates))
    index.executemany("INSERT INTO records (rowid, title, text) VALUES (?, ?, ?)", rows)
    return index


def _scores(index: sqlite3.Connection, words: Sequence[str], ending: str = "") -> dict[int, float]:
    # Words hold only letters and digits, so in quotes none of them can be an operator.
    question = "SELECT rowid, -bm25(records, ?, 1) FROM records WHERE records MATCH ?"
    return dict(index.execute(question, (_TITLE_WEIGHT, f'"{" ".join(words)}"{ending}')))
