"""Quick fixes: for the findings at the cursor, and for recording the selection."""

from collections.abc import Iterator

from lsprotocol import types

from chesterton.app.fixes import fixes_for
from chesterton.lsp.edits import workspace_edit
from chesterton.lsp.hover import findings_at
from chesterton.lsp.lenses import command, open_entry
from chesterton.lsp.request import Document, Request
from chesterton.lsp.uncommitted import with_remedy
from chesterton.lsp.view import View
from chesterton.model.finding import Edit, Finding, Fix
from chesterton.model.text import LineIndex, Span, Unit, line_span

_QUICK_FIX = types.CodeActionKind.QuickFix
# Selecting a whole file must not build the fixes of hundreds of findings.
_MOST_FINDINGS = 5
_PREFERRED = ("restore", "relink", "remove-waiver")


def code_actions(request: Request, params: types.CodeActionParams) -> list[types.CodeAction | types.Command] | None:
    wanted = not params.context.only or any(kind in ("", _QUICK_FIX) for kind in params.context.only)
    document = request.document(params.text_document.uri) if wanted else None
    if document is None:
        return None
    uri, actions = params.text_document.uri, dict[str, types.CodeAction]()
    # Deletions share a place, and their fixes a title, so the finding that the client asks about must come first.
    asked, discreet = {one.message for one in params.context.diagnostics}, document.project.disk.discreet
    near = _findings_near(document, document.span(params.range))
    near.sort(key=lambda one: one.message(for_agent=discreet) not in asked)
    for finding in near[:_MOST_FINDINGS]:
        where = document.range(finding.span)
        shown = [one for one in params.context.diagnostics if one.code == finding.code and one.range == where]
        for action in fix_actions(request, document, finding):
            action.diagnostics = shown or None
            if action.edit and not request.client.can.action_literals:
                argument = {"uri": uri, "fingerprint": finding.fingerprint, "title": action.title}
                action.command = command(action.title, "applyFix", argument)
            actions.setdefault(action.title, action)
    offered = [*actions.values(), *_record_actions(document, params)]
    if request.client.can.action_literals:
        return list(offered) or None
    usable = (action for action in offered if request.client.can.applies_edits or not action.edit)
    return [action.command for action in usable if action.command] or None


def _findings_near(document: Document, span: Span) -> list[Finding]:
    """Editors show a finding anywhere on its line, so a cursor reaches all of it. Helix's is one character wide."""
    if len(span.of(document.text)) > 1:
        return findings_at(document, span)
    return findings_at(document, span) or findings_at(document, line_span(document.text, span.start))


def fix_actions(request: Request, document: Document, finding: Finding) -> Iterator[types.CodeAction]:
    view = document.view
    for fix in fixes_for(document.project.disk.project, document.analysis, with_remedy(document, finding)):
        if fix.edits and (edit := workspace_edit(view, fix.edits, request.client.can)):
            yield types.CodeAction(
                title=fix.title,
                kind=_QUICK_FIX,
                is_preferred=fix.kind in _PREFERRED or None,
                edit=edit,
                command=_follow_up(document, fix, request.client.can.unit),
            )
    entry = finding.entry and view.current(finding.entry)
    if entry and not (entry.path == finding.path and entry.span.contains(finding.span)):
        title = f"Open {entry.id}"
        yield types.CodeAction(title=title, kind=_QUICK_FIX, command=open_entry(title, view, entry))


def _follow_up(document: Document, fix: Fix, unit: Unit) -> types.Command | None:
    """Leads to where a reason is to be typed, or to a file that the fix leaves unsaved out of sight."""
    edit = fix.edits[0]
    if fix.cursor is None and edit.path == document.path:
        return None
    position = _position_after(document.view, edit, edit.text[: fix.cursor or 0].encode(), unit)
    return command(fix.title, "afterFix", {"uri": document.view.uri(edit.path), "position": position})


def _position_after(view: View, edit: Edit, inserted: bytes, unit: Unit) -> types.Position:
    start = view.mapper(edit.path).position(edit.span.start)
    lines, character = LineIndex(inserted).position(len(inserted), unit)
    return types.Position(line=start.line + lines, character=character + (0 if lines else start.character))


def _record_actions(document: Document, params: types.CodeActionParams) -> Iterator[types.CodeAction]:
    """A bare cursor gets them only when the user asks, or there would be a light bulb on every line."""
    selected = document.span(params.range).of(document.text).strip()
    asked = params.context.trigger_kind == types.CodeActionTriggerKind.Invoked
    if document.analysis.catalog.is_record_file(document.path) or not (selected or asked):
        return
    selection = {"uri": params.text_document.uri, "range": params.range}
    for title, name, argument in (
        ("Record as decision", "recordDecision", selection),
        ("Record and protect", "recordDecision", selection | {"protect": True}),
        ("Record as failure", "recordFailure", selection),
        ("Record as task note", "recordNote", selection),
    ):
        yield types.CodeAction(title=title, kind=_QUICK_FIX, command=command(title, name, argument))
