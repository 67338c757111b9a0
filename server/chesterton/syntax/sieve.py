"""The prefilter for a long scan: one pass over a file looks for a word of every pattern at once."""

from collections.abc import Collection
from functools import cached_property
from typing import Any

from chesterton.syntax.prefilter import longest_word, may_match

# Until this much has been searched word by word, importing RE2 would cost more than it saves.
_WORTH_RE2_BYTES = 16 * 1024 * 1024
# Its one pass takes about as long as this many searches for a word.
_FEWEST_PATTERNS = 3


class Sieve:
    def __init__(self, patterns: Collection[str]) -> None:
        self._patterns = patterns
        self._searched_bytes = 0

    def promising(self, patterns: Collection[str], text: bytes, language: str) -> set[str]:
        """Those of `patterns`, which are among the sieve's own, for which `may_match` holds."""
        self._searched_bytes += len(patterns) * len(text)
        # PHP's keywords match in any letter case.
        if self._searched_bytes > _WORTH_RE2_BYTES and len(patterns) >= _FEWEST_PATTERNS and language != "php":
            searcher, numbers = self._index
            found = set(searcher.Match(text) or ())
            # RE2 reports nothing at all if it runs out of memory.
            if 0 in found:
                patterns = [pattern for pattern in patterns if numbers[pattern] in found]
        return {pattern for pattern in patterns if may_match(pattern, text, language)}

    @cached_property
    def _index(self) -> tuple[Any, dict[str, int]]:
        """RE2's searcher, and the number in it of each pattern's word. Word 0 is empty, so every text holds it."""
        import re2

        words = {b"": 0}
        numbers = {pattern: words.setdefault(longest_word(pattern), len(words)) for pattern in self._patterns}
        searcher = re2.Set.SearchSet()
        for word in words:
            searcher.Add(re2.escape(word) or rb"\A")
        searcher.Compile()
        return searcher, numbers
