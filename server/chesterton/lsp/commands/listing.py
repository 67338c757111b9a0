"""Commands that feed a client's own views: the list of entries, the reasons for a place, the gutter."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from typing import Any

from chesterton.analysis.catalog import Identity, identity
from chesterton.analysis.links import Link, links_at, links_in, one_per_entry
from chesterton.lsp.commands import arguments
from chesterton.lsp.hover import card
from chesterton.lsp.lenses import entry_reference, findings_by_entry
from chesterton.lsp.live import LiveProject
from chesterton.lsp.markup import Markdown
from chesterton.lsp.request import Request
from chesterton.lsp.view import View
from chesterton.model.entry import Entry
from chesterton.model.errors import UserError
from chesterton.model.text import START, line_span

Json = dict[str, Any]


def list_entries(request: Request, argument: arguments.InProject) -> Json:
    document = request.document(argument.uri) if argument.uri else None
    links = one_per_entry(links_in(document.analysis, document.path)) if document else []
    rank = {identity(link.entry): number for number, link in enumerate(links)}
    entries: list[Json] = []
    projects: list[Json] = []
    for project in sorted(request.workspace.projects.values(), key=lambda p: not document or p is not document.project):
        summary = {"uri": project.spellings.uri(project.root), "hasLog": True, "errors": 1, "warnings": 0}
        summary["checking"] = False
        projects.append(summary)
        try:
            view = request.view(project)
        except UserError as error:
            summary["error"] = str(error)
            continue
        catalog, linked = view.analysis.catalog, rank if document and project is document.project else {}
        ordered = sorted(catalog.entries, key=lambda entry: linked.get(identity(entry), len(linked)))
        entries += _described(project, view, ordered, linked)
        checked = project.checked(view, 0)
        if checked is None or checked.view is not view:
            summary["checking"] = True
            project.announce_when_checked()
        counts = Counter(one.severity for found in checked.findings.values() for one in found) if checked else Counter()
        summary.update(hasLog=bool(catalog.logs), errors=counts["error"], warnings=counts["warning"])
    return {"entries": sorted(entries, key=lambda entry: not entry["linked"]), "projects": projects}


def why(request: Request, argument: arguments.Why) -> Json:
    document = request.document(argument.uri)
    if document is None:
        return {"entries": [], "markdown": ""}
    if argument.position:
        line = line_span(document.text, document.offset(argument.position.to_protocol()))
        links = links_at(document.analysis, document.path, *line)
    else:
        links = one_per_entry(links_in(document.analysis, document.path))
    entries, markup = [link.entry for link in links], Markdown()
    described = _described(document.project, document.view, entries, set(map(identity, entries)))
    return {
        "entries": [one | {"text": entry.text} for one, entry in zip(described, entries, strict=True)],
        "markdown": markup.content([card(markup, document.view, link.entry, link) for link in links]).value,
    }


def marks(request: Request, argument: arguments.InFile) -> Json:
    """A file that is protected as a whole is marked on its first line. One that is only governed has its lens."""
    document = request.document(argument.uri)
    if document is None:
        return {"marks": []}
    return {
        "marks": [
            {
                "range": document.range(link.span or START),
                "id": link.entry.id,
                "title": link.entry.title,
                "protected": link.protected,
            }
            for link in links_in(document.analysis, document.path)
            if _is_marked(link)
        ]
    }


def _is_marked(link: Link) -> bool:
    governs = link.kind == "governs" and link.entry.status == "active" and link.entry.kind in ("decision", "failure")
    return governs and (link.protected or link.span is not None)


def _described(
    project: LiveProject, view: View, entries: Iterable[Entry], linked: Collection[Identity]
) -> Iterator[Json]:
    checked, root = project.checked(view), project.spellings.uri(project.root)
    findings = findings_by_entry(list(checked.findings.values()), view) if checked else {}
    for entry in entries:
        yield entry_reference(view, entry) | {
            "kind": entry.kind,
            "status": entry.status,
            "reason": entry.reason,
            "date": entry.date,
            "root": root,
            "findings": len(findings.get((entry.path, entry.span.start), ())),
            "linked": identity(entry) in linked,
        }
