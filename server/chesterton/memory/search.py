"""Ranks records against a query with SQLite's FTS5. The index lives in memory, so it is never stale."""

import re
import sqlite3
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from typing import NamedTuple

from chesterton.memory.glossary import rewordings
from chesterton.memory.words import in_sequence, telling_words, words_of
from chesterton.model.errors import UserError
from chesterton.model.limits import MAX_QUERY_CHARACTERS

_TITLE_WEIGHT = 3.0
_REWORDING_WEIGHT = 0.7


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


def rank(candidates: Sequence[Hit], query: str) -> list[Hit]:
    """Best first, without those that share no word with the query."""
    if len(query) > MAX_QUERY_CHARACTERS:
        raise UserError(f"the query is longer than {MAX_QUERY_CHARACTERS} characters")
    if not query.strip():
        raise UserError("the query is empty")
    words = telling_words(query) or list(dict.fromkeys(words_of(query)))
    with closing(_index(candidates)) as index:
        scores: Counter[int] = Counter()
        for word in words:
            scores.update(_scores(index, [word]))
        # `V2-4A` or `load_legacy` as a whole says more than its parts do.
        for compound in set(re.findall(r"[A-Za-z0-9]+(?:[-_./][A-Za-z0-9]+)+", query)):
            scores.update(_scores(index, in_sequence(compound)))
        for used, others in rewordings(query):
            found = {row for term in used for row in _scores(index, in_sequence(term))}
            best: Counter[int] = Counter()
            for term in others:
                best |= Counter(_scores(index, in_sequence(term)))
            scores.update({row: _REWORDING_WEIGHT * score for row, score in best.items() if row not in found})
    return [candidates[row] for row in sorted(scores, key=lambda row: (-scores[row], row))]


def _index(candidates: Sequence[Hit]) -> sqlite3.Connection:
    index = sqlite3.connect(":memory:")
    try:
        index.execute("CREATE VIRTUAL TABLE records USING fts5(title, text, content='', tokenize='porter unicode61')")
    except sqlite3.OperationalError as error:
        raise UserError(f"recall needs a Python whose SQLite has FTS5: {error}") from error
    rows = ((i, " ".join(words_of(hit.title)), " ".join(words_of(hit.text))) for i, hit in enumerate(candidates))
    index.executemany("INSERT INTO records (rowid, title, text) VALUES (?, ?, ?)", rows)
    return index


def _scores(index: sqlite3.Connection, words: Sequence[str]) -> dict[int, float]:
    # Words hold only letters and digits, so in quotes none of them can be an operator.
    question = "SELECT rowid, -bm25(records, ?, 1) FROM records WHERE records MATCH ?"
    return dict(index.execute(question, (_TITLE_WEIGHT, f'"{" ".join(words)}"')))
