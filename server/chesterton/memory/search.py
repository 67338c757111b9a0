"""Ranks records against a query with SQLite's FTS5. The index lives in memory, so it is never stale."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from typing import NamedTuple

from chesterton.memory.words import telling_words, words_of
from chesterton.model.errors import UserError
from chesterton.model.limits import MAX_QUERY_CHARACTERS

_TITLE_WEIGHT = 3.0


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
    # Words hold only letters and digits, so in quotes none of them can be an operator.
    wanted = " OR ".join(f'"{word}"' for word in telling_words(query) or dict.fromkeys(words_of(query)))
    if not wanted:
        return []
    rows = ((i, " ".join(words_of(hit.title)), " ".join(words_of(hit.text))) for i, hit in enumerate(candidates))
    with closing(sqlite3.connect(":memory:")) as index:
        try:
            index.execute(
                "CREATE VIRTUAL TABLE records USING fts5(title, text, content='', tokenize='porter unicode61')"
            )
        except sqlite3.OperationalError as error:
            raise UserError(f"recall needs a Python whose SQLite has FTS5: {error}") from error
        index.executemany("INSERT INTO records (rowid, title, text) VALUES (?, ?, ?)", rows)
        found = index.execute(
            "SELECT rowid FROM records WHERE records MATCH ? ORDER BY bm25(records, ?, 1), rowid",
            (wanted, _TITLE_WEIGHT),
        )
        return [candidates[row] for (row,) in found]
