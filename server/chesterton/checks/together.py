"""`change-together`: only part of a group of files changed."""

from collections.abc import Iterator

from chesterton.analysis.analysis import Analysis
from chesterton.analysis.locator import Locator
from chesterton.analysis.rulebook import Binding
from chesterton.analysis.scope import Scope
from chesterton.checks.wording import quoted
from chesterton.model.entry import Target
from chesterton.model.facts import Wanted
from chesterton.model.finding import Finding

_WHOLE_FILE = Wanted(file_fingerprint=True)


def check_together(analysis: Analysis, binding: Binding) -> Iterator[Finding]:
    entry, rule, reach = binding.entry, binding.rule, analysis.rulebook.reach

    def changed(target: Target, *, in_substance: bool) -> bool:
        scope = Scope(reach.locators(entry, [target]), binding.scope.excluded)
        places = (Locator("file", path, part) for path in analysis.snapshot.changed for part in scope.parts(path))
        return any(_changed(analysis, place, in_substance=in_substance) for place in places)

    leaders = [target for target in rule.targets if changed(target, in_substance=True)]
    if leaders:
        # A comment is a fair answer to another file's change, though it calls for none.
        behind = [target for target in rule.followers or rule.targets if not changed(target, in_substance=False)]
        if behind:
            first, *others = (target.item for target in (leaders[0], *behind))
            what = f"{quoted(first)} changed and {', '.join(map(quoted, others))} did not, but {entry.id} ties them"
            span = entry.heading if binding.inherited else behind[0].span
            yield Finding("change-together", entry.path, span, what, entry, " ".join((first, *others)))


def _changed(analysis: Analysis, place: Locator, *, in_substance: bool) -> bool:
    base, now, fate = analysis.snapshot.base, analysis.snapshot.now, analysis.change.fate(place)
    if fate.state == "same":
        return fate.former is None and analysis.change.origin(place.path) is None
    if fate.state == "changed" and in_substance and base and fate.now and fate.former and not place.symbol:
        before, after = base.facts(fate.former.path, _WHOLE_FILE), now.facts(fate.now.path, _WHOLE_FILE)
        return bool(after.unknown) or before.fingerprint != after.fingerprint
    return fate.state != "absent"
