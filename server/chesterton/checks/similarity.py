"""How much of some code survives in other code, layout and comments aside."""

from collections import Counter
from collections.abc import Sequence

from chesterton.model.facts import Token
from chesterton.model.text import Span

_RUN = 4


def words_in(tokens: Sequence[Token], spans: Sequence[Span] = ()) -> list[str]:
    """The tokens within the spans, or all of them."""
    return [token.text for token in tokens if not spans or any(s.start <= token.start < s.end for s in spans)]


def surviving(old: Sequence[str], new: Sequence[str], *, besides: Sequence[str] = ()) -> int:
    """How many old tokens lie in a run that the new code has too, wherever it now stands.

    `besides` is other old code, whose runs are spoken for.
    """
    size = min(_RUN, len(old))
    available = _runs(new, size) - _runs(besides, size)
    kept = covered_to = 0
    for i in range(len(old) - size + 1):
        run = tuple(old[i : i + size])
        if available[run] > 0:
            available[run] -= 1
            kept += i + size - max(i, covered_to)
            covered_to = i + size
    return kept


def _runs(words: Sequence[str], size: int) -> Counter[tuple[str, ...]]:
    return Counter(tuple(words[i : i + size]) for i in range(len(words) - size + 1))


def count_runs(run: Sequence[str], words: Sequence[str]) -> int:
    return "\0".join(("", *words, "")).replace("\0", "\0\0").count("\0" + "\0\0".join(run) + "\0")
