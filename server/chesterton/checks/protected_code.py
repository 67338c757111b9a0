"""`Protect code`: a quoted piece of code must stay somewhere in scope, and in its place."""

from collections.abc import Iterator

from chesterton.analysis.analysis import Analysis
from chesterton.analysis.fate import SYNTAX_ERROR
from chesterton.analysis.locator import Locator
from chesterton.analysis.revision import Revision
from chesterton.analysis.rulebook import Binding
from chesterton.analysis.snippets import is_prose, literals_of, search
from chesterton.analysis.symbols import SYMBOLS
from chesterton.checks.sites import site_of
from chesterton.checks.wording import cause_of, layout_free, not_checked, quoted
from chesterton.model.facts import FileFacts, Occurrence, Snippet
from chesterton.model.finding import Finding
from chesterton.model.text import START, Span

_Copy = tuple[str, Occurrence]
_MOST_COPIES = 100


class ProtectedCode:
    """One rule. What it learns about files that are as they were at the base lasts as long as its rulebook."""

    def __init__(self, analysis: Analysis, binding: Binding) -> None:
        self._binding = binding
        self._snippet = Snippet(binding.rule.value)
        scope, catalog = binding.scope, analysis.catalog
        files = [path for path in scope.files(analysis.snapshot.listing) if not catalog.is_record_file(path)]
        self.files = dict.fromkeys([path for path in files if scope.names(path) or not is_prose(path)] or files)
        self._barren: set[str] = set()

    def check(self, analysis: Analysis) -> Iterator[Finding]:
        snapshot, entry, rule = analysis.snapshot, self._binding.entry, self._binding.rule
        self._barren -= snapshot.changed | snapshot.texts.keys()
        formers = list(self._at_base(analysis))
        present: list[_Copy] = []
        doubts: list[Finding] = []
        for path in sorted(self.files.keys() - self._barren, key=lambda path: (path not in snapshot.changed, path)):
            if present and path not in snapshot.changed:
                break
            facts = search(snapshot.now, path, self._snippet)
            found = [
                (path, one) for one in facts.occurrences if self._binding.scope.holds(snapshot.now, path, one.span)
            ]
            present += found
            if not found and (why := self._doubt(snapshot.now, path, facts)):
                doubts.append(not_checked(entry, path, why))
            elif not found and path not in snapshot.changed and path not in snapshot.texts:
                self._barren.add(path)
        code, subject = quoted(rule.value), layout_free(rule.value)
        if present:
            edited = [(path, one) for path, one in present if path in snapshot.changed]
            for path, one in _displaced_copies(formers, edited):
                what = f"{code}, which {entry.id} protects, changed its place among the statements around it"
                yield Finding("protected-changed", path, one.span, what, entry, subject, cause=(path, "", subject))
        elif doubts:
            yield from doubts
        else:
            former = next(iter(formers), None)
            what = f"{code}, which {entry.id} protects, {'was deleted or changed' if former else 'is missing'}"
            yield self._placed(analysis, Finding("protected-deleted", entry.path, START, what, entry, subject), former)

    def _at_base(self, analysis: Analysis) -> Iterator[_Copy]:
        base, scope = analysis.snapshot.base, self._binding.scope
        for path in sorted(analysis.snapshot.changed) if base else ():
            if base and (path in self.files or (path not in analysis.snapshot.listing.paths and scope.parts(path))):
                for one in search(base, path, self._snippet).occurrences:
                    if scope.holds(base, path, one.span):
                        yield path, one

    def _doubt(self, now: Revision, path: str, facts: FileFacts) -> str:
        text = now.text(path)
        if facts.unknown and (text is not None or self._binding.scope.names(path)):
            return facts.unknown
        hidden = (text[start:end] for start, end in facts.errors) if text else ()
        return SYNTAX_ERROR if any(word in region for region in hidden for word in literals_of(self._snippet)) else ""

    def _placed(self, analysis: Analysis, finding: Finding, former: _Copy | None) -> Finding:
        snapshot, binding = analysis.snapshot, self._binding
        if former and snapshot.base:
            old_path, one = former
            around = [s.name for s in snapshot.base.facts(old_path, SYMBOLS).symbols if s.span.contains(one.span)]
            place = analysis.change.fate(Locator("file", old_path)).now
            path = place.path if place else old_path
            finding = finding._replace(cause=(*cause_of(path, max(around, key=len, default="")), ""))
            if place:
                site = site_of(snapshot.base.text(old_path) or b"", (one.span,), path, snapshot.now.text(path) or b"")
                return finding._replace(path=path, span=site.span, remedy=site.restore)
        elif len(self.files) == 1:
            path = next(iter(self.files))
            regions = binding.scope.regions(snapshot.now, path)
            start = regions[0].start if regions else 0
            return finding._replace(path=path, span=Span(start, start))
        elif not self.files and binding.scope.included:
            finding = finding._replace(cause=cause_of(binding.scope.included[0].path))
        return finding._replace(span=binding.entry.heading if binding.inherited else binding.rule.span)


def _displaced_copies(formers: list[_Copy], present: list[_Copy]) -> Iterator[_Copy]:
    """Code may stand in several places, so each copy is compared with the former one whose surroundings it shares."""
    heirs: dict[_Copy, list[_Copy]] = {}
    for copy in present[:_MOST_COPIES] if formers else ():
        heirs.setdefault(max(formers, key=lambda former: _kinship(former, copy)), []).append(copy)
    for (_, old), copies in heirs.items():
        if all(_displaced(old, one) for _, one in copies):
            yield copies[0]


def _kinship(former: _Copy, copy: _Copy) -> tuple[int, bool, bool]:
    (old_path, old), (path, new) = former, copy
    shared = {*old.before, *old.after} & {*new.before, *new.after}
    return len(shared), not _displaced(old, new), old_path == path


def _displaced(old: Occurrence, new: Occurrence) -> bool:
    """Whether it swapped places with a statement, or was put under another condition in the same function."""
    was_before, was_after, is_before, is_after = map(set, (old.before, old.after, new.before, new.after))
    if (was_before - was_after) & (is_after - is_before) or (was_after - was_before) & (is_before - is_after):
        return True
    neighbours = was_before | was_after
    return old.nesting != new.nesting and (not neighbours or bool(neighbours & (is_before | is_after)))
