"""Findings about the records themselves: `bad-rule`, `duplicate-id` and `decision-weakened`."""

from collections.abc import Iterator

from chesterton.analysis.analysis import Analysis
from chesterton.analysis.catalog import identity, log_of
from chesterton.analysis.globs import path_problem
from chesterton.analysis.reach import named_targets
from chesterton.checks.sites import site_of
from chesterton.checks.usability import rule_problem
from chesterton.checks.wording import quoted
from chesterton.model.entry import Entry
from chesterton.model.finding import Edit, Finding
from chesterton.model.text import START, Span, line_span


def check_records(analysis: Analysis) -> list[Finding]:
    broken = broken_rules(analysis)
    return [*broken, *_duplicate_ids(analysis), *_weakenings(analysis, broken)]


def broken_rules(analysis: Analysis) -> list[Finding]:
    return [*_unreadable_parts(analysis), *_paths_that_cannot_work(analysis), *_rules_that_cannot_work(analysis)]


def _bad_rule(entry: Entry, span: Span, problem: str) -> Finding:
    return Finding("bad-rule", entry.path, span, f"{entry.id} has a rule that cannot work: {problem}", entry, problem)


def _unreadable_parts(analysis: Analysis) -> Iterator[Finding]:
    for log in analysis.catalog.logs:
        for problem in log.problems:
            entry = analysis.catalog.entry_at(log.path, problem.span.start) if problem.entry else None
            message = problem.message.rstrip(".")
            if problem.hides_entries or entry is None:
                yield Finding(
                    "bad-rule", log.path, problem.span, message, entry if entry and entry.private else None, message
                )
            elif entry.status == "active":
                what = message if entry.id in message else f"{entry.id}: {message}"
                yield Finding("bad-rule", log.path, problem.span, what, entry, message)


def _paths_that_cannot_work(analysis: Analysis) -> Iterator[Finding]:
    resolver = analysis.records.resolver
    for entry in analysis.catalog.entries:
        if entry.status == "active":
            forbidden = [target for rule in entry.rules if rule.kind == "forbid-file" for target in rule.targets]
            bad = [target for target in named_targets(entry) if resolver.locate(target, entry.path).kind == "invalid"]
            bad += [target for target in forbidden if resolver.forbidden(target, entry.path)[0].kind == "invalid"]
            for target in bad:
                yield _bad_rule(entry, target.span, f"{quoted(target.path)} {path_problem(target.path)}")


def _rules_that_cannot_work(analysis: Analysis) -> Iterator[Finding]:
    for binding in analysis.rulebook.bindings:
        if not binding.inherited and (problem := rule_problem(analysis, binding)):
            yield _bad_rule(binding.entry, binding.rule.span, problem)


def _duplicate_ids(analysis: Analysis) -> Iterator[Finding]:
    first_with: dict[tuple[str, str], Entry] = {}
    for entry in analysis.catalog.entries:
        first = first_with.setdefault((log_of(entry), entry.key), entry)
        if first is not entry:
            other = "a private entry" if first.private else quoted(first.title)
            what = f"{entry.id} is already the id of {other}, so a citation of it is ambiguous"
            yield Finding("duplicate-id", entry.path, entry.id_span or entry.heading, what, entry, entry.title)


def _weakenings(analysis: Analysis, broken: list[Finding]) -> Iterator[Finding]:
    """A broken rule, or a log that hides its entries, is one cause and already has its finding."""
    hiding = {log.path for log in analysis.catalog.logs if any(problem.hides_entries for problem in log.problems)}
    for old, new, losses, _ in analysis.rulebook.weakenings:
        if (new or old).path in hiding or (new and _was_mistyped(analysis, old, new, broken)):
            continue
        listed = ", and ".join(losses[:3]) + (f", and {len(losses) - 3} more" if len(losses) > 3 else "")
        what = f"{old.id} {listed}. It applies as it stood until it is amended or superseded"
        entry = new._replace(private=new.private or old.private) if new else old._replace(span=START, heading=START)
        finding = Finding("decision-weakened", entry.path, entry.heading, what, entry, " ".join(losses))
        yield finding if new else _where_it_stood(analysis, finding, old)


def _was_mistyped(analysis: Analysis, old: Entry, new: Entry, broken: list[Finding]) -> bool:
    """A rule that was broken at the base already explains nothing that the entry has lost since."""
    text = analysis.snapshot.now.text(new.path) or b""
    spans = (finding.span for finding in broken if finding.entry and identity(finding.entry) == identity(new))
    known = {line.strip() for line in old.text.encode().splitlines()}
    written = (text[line_span(text, span.start).start : line_span(text, span.end).end] for span in spans)
    return any(line.strip() not in known for lines in written for line in lines.splitlines())


def _where_it_stood(analysis: Analysis, finding: Finding, old: Entry) -> Finding:
    base, text = analysis.snapshot.base, analysis.snapshot.now.text(old.path)
    old_text = (base.text(old.path) if base else None) or b""
    if text is None:
        return finding._replace(remedy=(Edit(old.path, START, old_text.decode()),))
    if not analysis.catalog.is_log(old.path):
        return finding._replace(
            what=finding.what.replace("was deleted from the log", "is in a log that is no longer read")
        )
    site = site_of(old_text, (old.span,), old.path, text)
    return finding._replace(span=site.span, remedy=site.restore)
