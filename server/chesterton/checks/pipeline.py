"""Runs every check on a snapshot, and on the next one repeats only what its edits can have changed."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from chesterton.analysis.analysis import Analysis
from chesterton.analysis.comments import Guard, Waiver, guards_in, waivers_in
from chesterton.analysis.fate import Fate, Loss
from chesterton.analysis.memo import Job, Progress
from chesterton.analysis.revision import extract_facts
from chesterton.analysis.snapshot import Snapshot
from chesterton.checks.citations import check_citations
from chesterton.checks.duplicates import Duplicates
from chesterton.checks.file_rules import NOTHING, FileRules, Plan, evaluate
from chesterton.checks.guards import check_guards
from chesterton.checks.ledger import Ledger
from chesterton.checks.log import check_records
from chesterton.checks.moved import check_moves
from chesterton.checks.protected_code import ProtectedCode
from chesterton.checks.settle import settle
from chesterton.checks.steady import Steady
from chesterton.checks.suspicions import Suspicions
from chesterton.checks.together import check_together
from chesterton.checks.watched import check_watch
from chesterton.model.facts import FileFacts
from chesterton.model.finding import Finding

# Texts that wait for a parse are held in memory, and this bounds them.
_BATCH_BYTES = 24 * 1024 * 1024
_NO_FACTS = FileFacts()


class Checker:
    """Belongs to one project and one thread."""

    def __init__(self, *, keep_on_syntax_error: bool = False) -> None:
        self._run: _Run | None = None
        self._steady = Steady() if keep_on_syntax_error else None

    def run(
        self, analysis: Analysis, *, only: Collection[str] | None = None, progress: Progress | None = None
    ) -> list[Finding]:
        """With `only`, other files are not scanned, though findings about the log and what it names still come.

        `progress` may raise to give the run up. The work that was finished is kept.
        """
        run = self._run
        edited = analysis.snapshot.edited_since(run.snapshot) if run and run.rulebook is analysis.rulebook else None
        if run is None or edited is None:
            run = self._run = _Run(analysis, whole=only is None)
        else:
            run.advance(analysis.snapshot, edited)
        findings = settle(analysis, run.findings(analysis, only, progress), run.waivers)
        return self._steady.keep(analysis, findings) if self._steady else findings


class _Outcome(NamedTuple):
    fate: Fate
    losses: tuple[Loss, ...]
    findings: list[Finding]


class _Run:
    """The results that hold for as long as one rulebook does."""

    def __init__(self, analysis: Analysis, *, whole: bool) -> None:
        self.snapshot = analysis.snapshot
        self.rulebook = analysis.rulebook
        self.waivers: dict[str, list[Waiver]] = {}
        self._ledger = Ledger(analysis) if whole else None
        listed = self._ledger.files_to_read() if self._ledger else None
        self._pending = set(analysis.snapshot.listing.paths) if listed is None else listed
        if listed is not None:
            self._ledger = None
        self._notable = set(analysis.snapshot.changed)
        """The files that the ledger cannot vouch for."""
        self._by_file: dict[str, list[Finding]] = {}
        self._by_watch: dict[int, _Outcome] = {}
        self._by_snippet: dict[int, list[Finding]] = {}
        self._guards: dict[str, list[Guard]] = {}
        self._about_records = check_records(analysis)
        self._rules = FileRules(self.rulebook.bindings)
        self._suspicions = Suspicions(analysis)
        self._duplicates = Duplicates(analysis)
        bindings = self.rulebook.bindings
        self._snippets = [
            ProtectedCode(analysis, binding) for binding in bindings if binding.rule.kind == "protect-code"
        ]
        self._groups = [binding for binding in bindings if binding.rule.kind == "change-together"]

    def advance(self, snapshot: Snapshot, edited: frozenset[str]) -> None:
        self.snapshot = snapshot
        self._pending |= {path for path in edited if path in snapshot.listing.paths}
        self._notable |= edited
        # A second definition is second only while the first, in another file, is there and differs.
        self._pending |= self._duplicates.involved
        for number, snippet in enumerate(self._snippets):
            if any(path in snippet.files for path in edited):
                self._by_snippet.pop(number, None)

    def findings(self, analysis: Analysis, only: Collection[str] | None, progress: Progress | None) -> list[Finding]:
        paths = sorted(self._pending if only is None else self._pending.intersection(only))
        self._scan(analysis, paths, progress)
        if self._ledger and not self._pending:
            self._ledger.close(self._notable)
            self._ledger = None
        found = [*self._about_records, *self._watched(analysis), *self._guarded(analysis)]
        for number, snippet in enumerate(self._snippets):
            if number not in self._by_snippet:
                self._by_snippet[number] = list(snippet.check(analysis))
            found += self._by_snippet[number]
        for binding in self._groups:
            found += check_together(analysis, binding)
        for findings in self._by_file.values():
            found += findings
        return found

    def _watched(self, analysis: Analysis) -> Iterator[Finding]:
        moved = []
        for number, watch in enumerate(self.rulebook.watches):
            fate = analysis.change.fate(watch.locator)
            if fate.state == "same" and not (fate.moved or fate.strays or fate.duplicates):
                continue
            moved.append((watch, fate))
            known = self._by_watch.get(number)
            # What a file lost can turn up in another, so its own fate does not tell all.
            losses = analysis.change.losses(watch.locator)
            if known is None or known.fate is not fate or known.losses != losses:
                known = self._by_watch[number] = _Outcome(fate, losses, list(check_watch(analysis, watch, fate)))
            yield from known.findings
        yield from check_moves(analysis, moved)

    def _guarded(self, analysis: Analysis) -> Iterator[Finding]:
        base = analysis.snapshot.base
        for path in analysis.snapshot.changed:
            if path not in self._guards:
                self._guards[path] = guards_in(base, path) if base and not analysis.catalog.is_record_file(path) else []
            if self._guards[path]:
                yield from check_guards(analysis, path, self._guards[path])

    def _scan(self, analysis: Analysis, paths: list[str], progress: Progress | None) -> None:
        now = analysis.snapshot.now
        waiting: list[tuple[Plan, Job]] = []
        waiting_bytes = 0
        total = len(paths)

        def finish_waiting(read: int) -> None:
            def parsed(count: int, _: int) -> None:
                if progress:
                    progress(read - len(waiting) + count, total)

            for (plan, _), facts in zip(waiting, now.memo.get_all([job for _, job in waiting], parsed), strict=True):
                self._finish(analysis, plan, facts)
            waiting.clear()

        for count, path in enumerate(paths, 1):
            if analysis.catalog.is_record_file(path):
                self._pending.discard(path)
                continue
            plan = self._rules.plan(analysis, path)
            if plan.wanted == NOTHING:
                self._finish(analysis, plan, _NO_FACTS)
            else:
                text = now.text(path) or b""
                waiting.append((plan, now.job(extract_facts, path, text, plan.wanted)))
                waiting_bytes += len(text)
            if waiting_bytes > _BATCH_BYTES:
                finish_waiting(count)
                waiting_bytes = 0
            if progress and count % 256 == 0:
                progress(count - len(waiting), total)
        finish_waiting(total)

    def _finish(self, analysis: Analysis, plan: Plan, facts: FileFacts) -> None:
        snapshot, path = analysis.snapshot, plan.path
        found = list(evaluate(analysis, plan, facts)) if plan.bindings else []
        waivers = waivers_in(snapshot.now, path)
        if path in snapshot.changed or waivers:
            found += self._suspicions.check(analysis, path)
        if path in snapshot.changed:
            found += self._duplicates.check(analysis, path)
        if path in snapshot.changed or path in snapshot.opened:
            found += check_citations(analysis, path)
        self._by_file.pop(path, None)
        self.waivers.pop(path, None)
        if found:
            self._by_file[path] = found
        if waivers:
            self.waivers[path] = waivers
        # What a relative import means depends on other files.
        if found or waivers or any(one.module.startswith(".") for one in facts.imports):
            self._notable.add(path)
        self._pending.discard(path)
