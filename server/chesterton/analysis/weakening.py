"""Finds the ways in which an entry has less force than it had at the base."""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

from chesterton.analysis.catalog import Catalog
from chesterton.analysis.change import Change
from chesterton.analysis.globs import fixed_folder, matcher, path_problem
from chesterton.analysis.locator import Locator
from chesterton.analysis.reach import Reach
from chesterton.analysis.scope import Scope, reaches
from chesterton.analysis.snapshot import Snapshot
from chesterton.analysis.symbols import is_within
from chesterton.model.entry import Entry, Rule, Target
from chesterton.model.text import shorten
from chesterton.syntax.languages import language_of
from chesterton.syntax.manifests.names import same_package

_FORCE = {"info": 0, "warning": 1, "error": 2}


class Weakening(NamedTuple):
    old: Entry
    new: Entry | None
    losses: tuple[str, ...]
    """Clauses that follow the entry's id."""
    rules: tuple[Rule, ...]
    """The base's rules that today's entry does not carry on."""


class Scales:
    def __init__(self, snapshot: Snapshot, catalog: Catalog, change: Change, reach: Reach) -> None:
        self._snapshot = snapshot
        self._catalog = catalog
        self._change = change
        self._reach = reach

    def weigh(self, old: Entry, new: Entry | None) -> Weakening | None:
        if new is None:
            return Weakening(old, None, ("was deleted from the log",), old.rules)
        if new.status != "active":
            return Weakening(old, new, (f"is now {new.status}, with no active successor",), old.rules)
        losses: list[str] = []
        rules: list[Rule] = []
        if (old.text, old.path) != (new.text, new.path):
            for rule in old.rules:
                if loss := self._rule_loss(old, rule, new):
                    losses.append(loss)
                    rules.append(rule)
            if (new.files or not new.rules) and (left := self._left_out(*map(self._reach.of_entry, (old, new)))):
                losses.append(f"no longer covers `{left}`")
            losses += _softer_terms(old, new)
        if hidden := self._hidden_from(new):
            losses.append(f"no longer covers `{hidden}`, which settings or ignores now leave out")
        return Weakening(old, new, tuple(dict.fromkeys(losses)), tuple(rules)) if losses else None

    def _rule_loss(self, old: Entry, rule: Rule, new: Entry) -> str:
        heirs = [other for other in new.rules if self._carries_on(new, other, old, rule)]
        if rule.kind == "protect":
            return "" if heirs or self._protects_nothing(old, rule) else f"no longer protects `{_subject(rule)}`"
        if not heirs and self._never_worked(old, rule):
            return ""
        if not heirs:
            return f"{'loosened' if rule.kind == 'allow-only-dependency' else 'lost'} its rule {_describe(rule)}"
        if rule.kind in ("change-together", "forbid-file") and old.excepts == new.excepts:
            return ""
        scopes = [self._reach.of_rule(new, heir) for heir in heirs]
        joined = Scope(tuple(place for scope in scopes for place in scope.included), scopes[0].excluded)
        left = self._left_out(self._reach.of_rule(old, rule), joined)
        return f"no longer covers `{left}`" if left else ""

    def _carries_on(self, new: Entry, heir: Rule, old: Entry, rule: Rule) -> bool:
        if heir.kind != rule.kind and (rule.kind, heir.kind) != ("forbid-static-import", "forbid-import"):
            return False
        if rule.kind == "protect":
            scope = Scope(self._reach.locators(new, heir.targets), self._reach.locators(new, new.excepts))
            was = Scope(self._places(old, rule.targets), self._reach.locators(old, old.excepts))
            exists = was.files(self._snapshot.listing)
            return not self._left_out(was, scope) and bool(exists or set(was.included) & set(scope.included))
        if rule.kind == "change-together":
            return self._demands(old, rule) <= self._demands(new, heir)
        if rule.kind == "forbid-file":
            glob, other = rule.targets[0].path, heir.targets[0].path
            return glob == other or (not path_problem(other) and matcher(other)(glob))
        if rule.kind == "allow-only-dependency":
            return all(any(_covers_package(was, name) for was in rule.allowed) for name in heir.allowed)
        if rule.kind == "forbid-dependency":
            return _covers_package(heir.value, rule.value)
        if rule.kind in ("forbid-import", "forbid-static-import"):
            return re.match(re.escape(heir.value) + r"($|[./:\\])", rule.value) is not None
        if rule.kind in ("forbid-text", "require-text"):
            return heir.value == rule.value
        return _squeezed(heir.value) == _squeezed(rule.value)

    def _places(self, entry: Entry, targets: tuple[Target, ...]) -> tuple[Locator, ...]:
        """Where the targets are now, leaving out where they were."""
        found = (self._reach.resolver.locate(target, entry.path) for target in targets)
        return tuple(self._change.fate(locator).now or locator for locator in found)

    def _demands(self, entry: Entry, rule: Rule) -> set[tuple[Locator, Locator]]:
        leaders = self._places(entry, rule.targets)
        followers = self._places(entry, rule.followers) or leaders
        return {(leader, follower) for leader in leaders for follower in followers if leader != follower}

    def _protects_nothing(self, old: Entry, rule: Rule) -> bool:
        locator = self._reach.resolver.locate(rule.targets[0], old.path)
        return locator.kind == "invalid" or self._change.fate(locator).state == "absent"

    def _never_worked(self, old: Entry, rule: Rule) -> bool:
        """Repairing a broken rule, as `bad-rule` asks, takes nothing away."""
        if rule.kind.endswith("-text"):
            from chesterton.syntax.expressions import expression_problem

            return bool(expression_problem(rule.value))
        if rule.kind in ("forbid-code", "require-code"):
            from chesterton.syntax.patterns import can_match, pattern_problem

            paths = self._reach.of_rule(old, rule).files(self._snapshot.listing)
            names = {language.name for language in map(language_of, paths) if language and language.is_code}
            return bool(pattern_problem(rule.value, tuple(filter(can_match, sorted(names)))))
        return False

    def _left_out(self, before: Scope, after: Scope) -> str:
        """Something that only `before` covers."""
        if before == after:
            return ""
        for path in before.files(self._snapshot.listing):
            if self._catalog.is_record_file(path):
                continue
            kept = [self._full_name(path, part) for part in after.parts(path)]
            for part in before.parts(path):
                fate = self._change.fate(Locator("file", path, part))
                there = not fate.gone and not fate.moved
                if there and not any(is_within(self._full_name(path, part), outer) for outer in kept):
                    return str(Locator("file", path, part))
            for hole in after.excluded:
                if hole not in before.excluded and reaches(hole, path):
                    return str(Locator("file", path, hole.symbol))
        return self._left_out_in_future(before, after)

    def _left_out_in_future(self, before: Scope, after: Scope) -> str:
        """Otherwise one change could narrow a scope that is still empty, and the next one fill it in silence."""
        holes = [hole for hole in after.excluded if hole not in before.excluded and not hole.symbol]
        for glob in before.included:
            sample = next(self._snapshot.listing.matching(glob.path), "") if glob.kind == "glob" else ""
            for place in (*holes, glob) if sample else ():
                if any(before.parts(path) and not after.parts(path) for path in _files_to_come(place, sample)):
                    return place.path
        return ""

    def _full_name(self, path: str, symbol: str) -> str:
        place = self._change.fate(Locator("file", path, symbol)).now if symbol else None
        return place.symbol if place else symbol

    def _hidden_from(self, entry: Entry) -> str:
        if not self._snapshot.hidden:
            return ""
        scopes = [self._reach.of_entry(entry)]
        for rule in entry.rules:
            named = rule.kind in ("protect", "change-together")
            scopes.append(Scope(self._places(entry, rule.targets)) if named else self._reach.of_rule(entry, rule))
        return next((path for path in sorted(self._snapshot.hidden) if any(s.parts(path) for s in scopes)), "")


def _files_to_come(place: Locator, sample: str) -> list[str]:
    """Made-up files like `sample` that the place would hold."""
    name = "_" + posixpath.basename(sample)
    folder = fixed_folder(place.path)
    paths = (place.path.replace("*", "_"), folder + name, f"{folder}_/{name}")
    return [path for path in paths if not path.endswith("/") and reaches(place, path)]


def _covers_package(written: str, name: str) -> bool:
    """The log does not say which ecosystem a name is of, so this takes the one that is most lenient on spelling."""
    return written == name or same_package("python", written, name)


def _softer_terms(old: Entry, new: Entry) -> Iterator[str]:
    if new.until and (not old.until or new.until < old.until):
        yield f"now ends on {new.until}"
    if new.waivable and not old.waivable:
        yield "can now be waived"
    # With no Severity, rules raise errors and everything else warnings.
    erring = any(rule.kind not in ("change-together", "failed-code") for rule in old.rules)
    before = _FORCE[old.severity or ("error" if erring else "warning")]
    if old.severity != new.severity and _FORCE[new.severity or "warning"] < before:
        yield f"had its severity lowered to {new.severity or 'the default'}"


def _squeezed(code: str) -> str:
    return "".join(code.replace("'", '"').split())


def _subject(rule: Rule) -> str:
    named = (*rule.targets, *rule.followers)
    return shorten(rule.value or ", ".join([target.item for target in named] or rule.allowed))


def _describe(rule: Rule) -> str:
    return f"{rule.kind.replace('-', ' ').capitalize()} `{_subject(rule) or 'none'}`"
