"""The quick fixes for a finding, built when someone asks for them."""

from collections.abc import Iterator

from chesterton.analysis.analysis import Analysis
from chesterton.analysis.catalog import identity, log_of
from chesterton.analysis.comments import COMMENTS, citations_of
from chesterton.app.recording import compose, taken_ids
from chesterton.checks.sites import align
from chesterton.model.codes import CODES
from chesterton.model.entry import Draft, Entry, RecordKind
from chesterton.model.errors import UserError
from chesterton.model.finding import Edit, Finding, Fix, Place
from chesterton.model.text import START, Span, line_number, line_span
from chesterton.project.project import Project
from chesterton.records.edits import add_field, quote
from chesterton.records.labels import language_of_log
from chesterton.records.numbering import next_id
from chesterton.syntax.languages import comment_style
from chesterton.syntax.manifests.names import is_manifest


def fixes_for(project: Project, analysis: Analysis, finding: Finding) -> list[Fix]:
    """The likeliest first. A waiver or amendment is left without its reason, and counts once the user has typed one."""
    fixes = list(_remedies(analysis, finding))
    entry = finding.entry
    if entry is None:
        return fixes
    if CODES[finding.code].waivable and entry.waivable and (style := comment_style(finding.path)):
        fixes.append(_waiver(analysis, finding, entry, style))
    written = analysis.catalog.entry_at(entry.path, entry.span.start)
    if written and identity(written) == identity(entry):
        fixes += _log_fixes(analysis, finding, written)
        if finding.code == "duplicate-id" and written.id_span:
            fixes.append(_renumber(project, analysis, written, written.id_span))
    if CODES[finding.code].in_code or finding.code == "decision-weakened":
        fixes += _supersede(project, analysis, entry)
    return fixes


def _remedies(analysis: Analysis, finding: Finding) -> Iterator[Fix]:
    if finding.code == "link-moved":
        yield Fix("relink", "Relink the log to the new place", finding.remedy)
    elif finding.remedy:
        what = "the entry" if finding.code == "decision-weakened" else f"the {finding.code.partition('-')[0]} code"
        yield Fix("restore", f"Restore {what.replace('guard ', 'guarded ')}", finding.remedy)
    elif finding.code == "bad-waiver":
        text = analysis.snapshot.now.text(finding.path) or b""
        line = line_span(text, finding.span.start)
        before = text[line.start : finding.span.start].rstrip()
        alone = not before and not text[finding.span.end : line.end].strip()
        span = (
            Span(line.start, min(line.end + 1, len(text)))
            if alone
            else Span(line.start + len(before), finding.span.end)
        )
        yield Fix("remove-waiver", "Remove the waiver", (Edit(finding.path, span, ""),))


def _waiver(analysis: Analysis, finding: Finding, entry: Entry, style: tuple[str, str]) -> Fix:
    """On a line of its own, above the statement."""
    now, path = analysis.snapshot.now, finding.path
    text = now.text(path) or b""
    start = line_span(text, finding.span.start).start
    if start == 0 and text.startswith((b"#!", b"<?")):
        start = min(line_span(text, 0).end + 1, len(text))
    opening, closing = f"{style[0]} chesterton: allow {entry.id} ", f" {style[1]}".rstrip()
    # The finding's own line may continue a statement, or lie inside a string, where a comment would not bind to it.
    for _ in range(40):
        line = text[start : line_span(text, start).end]
        lead = line[: len(line) - len(line.lstrip())].decode() + opening
        edit = Edit(path, Span(start, start), f"{lead}{closing}\n")
        inserted = edit.text.encode()
        trial = now.with_texts({path: text[:start] + inserted + text[start:]}).facts(path, COMMENTS)
        target = finding.span.start + len(inserted)
        bound = (c.statement for c in trial.comments if start <= c.span.start < start + len(inserted))
        continued = text[:start].endswith(b"\\\n")
        if (
            finding.span == START
            or not start
            or (not continued and any(s and s.start <= target < s.end for s in bound))
        ):
            break
        start = line_span(text, start - 1).start
    return Fix("waive", f"Waive {entry.id} here", (edit,), cursor=len(lead))


def _log_fixes(analysis: Analysis, finding: Finding, entry: Entry) -> Iterator[Fix]:
    text = analysis.snapshot.now.text(entry.path) or b""
    if finding.code == "constraint-suspected":
        rule = quote(finding.subject)
        scope = analysis.rulebook.reach.of_entry(entry)
        if is_manifest(finding.path):
            edit = add_field(entry, text, "forbid-dependency", rule)
        else:
            outside = scope.included and "" not in scope.parts(finding.path)
            edit = add_field(entry, text, "forbid-import", f"{rule} in `**`" if outside else rule)
        yield Fix("make-rule", f"Make this a rule of {entry.id}", (edit,))
    if CODES[finding.code].amendable:
        edit = add_field(entry, text, "amended", analysis.snapshot.today + " ")
        yield Fix("amend", f"Amend {entry.id}", (edit,), cursor=len(edit.text))


def _supersede(project: Project, analysis: Analysis, entry: Entry) -> Iterator[Fix]:
    now, log = analysis.snapshot.now, log_of(entry)
    if entry.kind != "decision" or entry.private or now.raw(entry.path) is None:
        return
    # A successor that named what was just deleted or rewritten would object to the very change that it allows.
    resolver = analysis.records.resolver
    intact = (one for one in entry.files if analysis.change.fate(resolver.locate(one, entry.path)).state == "same")
    files = tuple(target.item for target in intact)
    title = f"{'取代' if language_of_log(now.text(entry.path) or b'') == 'zh' else 'Replaces'} {entry.id}"
    draft = Draft("decision", title, analysis.snapshot.today, "editor", files=files, supersedes=(entry.id,))
    try:
        edit = compose(analysis, log, draft, list(taken_ids(project, analysis, log, entry.kind, {}))).edit
    except UserError:
        # The log has its own finding, which says why nothing can be added to it.
        return
    cursor = edit.text.index(title) + len(title) if title in edit.text else 0
    yield Fix("supersede", f"Supersede {entry.id} with a new decision", (edit,), cursor)


def _renumber(project: Project, analysis: Analysis, entry: Entry, id_span: Span) -> Fix:
    kind: RecordKind = "failure" if entry.kind == "failure" else "decision"
    fresh = next_id(entry.id, taken_ids(project, analysis, log_of(entry), kind, {}))
    twins = [other for other in analysis.catalog.find_all(entry.id) if log_of(other) == log_of(entry)]
    cited = [place for twin in twins for place in citations_of(analysis, twin)]
    ours = [place for place in cited if _cites(analysis, place, entry, twins)]
    edits = (Edit(entry.path, id_span, fresh), *(Edit(place.path, place.span, fresh) for place in ours))
    citations = f" and its {len(ours)} citation{'s' * (len(ours) > 1)}" if ours else ""
    return Fix("renumber", f"Renumber this entry{citations} to {fresh}", edits)


def _cites(analysis: Analysis, place: Place, entry: Entry, twins: list[Entry]) -> bool:
    """Whether a citation of the shared id means `entry`: it stands in code that only it governs, or came with it."""
    governing = [twin for twin in twins if analysis.rulebook.governs(twin, place.path)]
    if len(governing) == 1:
        return identity(governing[0]) == identity(entry)
    base, now = analysis.snapshot.base, analysis.snapshot.now
    titles = {old.title for old in analysis.records.base.entries if old.key == entry.key}
    if base is None or len(titles) != 1:
        return False
    text, origin = now.text(place.path) or b"", analysis.change.origin(place.path)
    old_lines = ((base.text(origin) if origin else None) or b"").split(b"\n")
    was_there = line_number(text, place.span.start) - 1 in align(old_lines, text.split(b"\n")).values()
    return was_there == (entry.title in titles)
