"""Remembers which files of the base the rules had nothing to say about, so that the next run need not read them."""

from collections.abc import Collection

from chesterton.analysis.analysis import Analysis
from chesterton.analysis.memo import digest
from chesterton.checks import usability
from chesterton.model.source import SETTINGS_FILE


class Ledger:
    """It is kept for one commit and one set of rules, and lists the files that it cannot vouch for."""

    def __init__(self, analysis: Analysis) -> None:
        snapshot = self._snapshot = analysis.snapshot
        self._history = snapshot.history if snapshot.base and snapshot.base.past else None
        rules = [
            (binding.rule.kind, binding.rule.value, binding.rule.allowed, binding.scope)
            for binding in analysis.rulebook.bindings
        ]
        patterns = (one for one in analysis.rulebook.bindings if one.rule.kind in usability.PATTERN_RULES)
        for_data = [usability.suits_data(analysis, binding) for binding in patterns]
        nested = sorted(path for path in snapshot.changed if path.endswith(SETTINGS_FILE))
        terms = (rules, for_data, sorted(analysis.catalog.kinds), snapshot.now.settings, nested)
        self._question = f"files to read {digest(ascii(terms).encode())}"

    def files_to_read(self) -> set[str] | None:
        listed = self._history.recall(self._question) if self._history else None
        snapshot = self._snapshot
        if listed is None:
            return None
        doubtful = {*listed, *snapshot.changed, *snapshot.opened, *snapshot.texts, *snapshot.links}
        return {path for path in doubtful if path in snapshot.listing.paths}

    def close(self, notable: Collection[str]) -> None:
        """Every file has been read, and all but these were quiet and as the base has them."""
        if self._history:
            self._history.remember(self._question, sorted(notable))
