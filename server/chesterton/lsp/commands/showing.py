"""Commands that take the user to a place, for clients that do not do it themselves."""

from collections.abc import Sequence

from lsprotocol import types

from chesterton.lsp.actions import fix_actions
from chesterton.lsp.commands import arguments
from chesterton.lsp.request import Request
from chesterton.lsp.uris import spelled_path
from chesterton.lsp.view import line_start
from chesterton.model.errors import UserError
from chesterton.model.text import shorten

_CHOICES = 8


def open_entry(request: Request, argument: arguments.Line) -> None:
    show(request, argument.uri, line_start(argument.line))


def show_entries(request: Request, argument: arguments.Entries) -> None:
    choices = [(shorten(f"{one.id}: {one.title}"), one.uri, line_start(one.line)) for one in argument.entries]
    _choose(request, "Which entry?", choices)


def show_places(request: Request, argument: arguments.Places) -> None:
    places = [(place.uri, place.range.to_protocol()) for place in argument.places]
    _choose(request, "Which place?", [(_name(uri, where), uri, where) for uri, where in places])


def after_fix(request: Request, argument: arguments.Cursor) -> None:
    position = argument.position.to_protocol()
    if request.client.can.shows_documents:
        show(request, argument.uri, types.Range(start=position, end=position))


def apply_fix(request: Request, argument: arguments.Fix) -> None:
    """For a client whose code actions cannot carry an edit."""
    document = request.required_document(argument.uri)
    findings = [finding for finding in document.findings() if finding.fingerprint == argument.fingerprint]
    for action in (action for finding in findings for action in fix_actions(request, document, finding)):
        if action.title == argument.title and action.edit:
            request.client.apply(action.title, action.edit)
            return
    raise UserError("that fix no longer applies")


def show(request: Request, uri: str, selection: types.Range) -> None:
    if spelled_path(uri) is None:
        raise UserError(f"{uri} is not a file on disk")
    request.client.show(uri, selection, otherwise=f"see {_name(uri, selection)}")


def _choose(request: Request, question: str, choices: Sequence[tuple[str, str, types.Range]]) -> None:
    places = {label: (uri, selection) for label, uri, selection in choices[:_CHOICES]}
    if not places:
        request.client.tell("there is nothing to open: the entry names no file that exists.")
    elif len(places) == 1 or (request.client.can.shows_documents and not request.client.can.asks):
        show(request, *choices[0][1:])
    elif request.client.can.shows_documents:
        request.client.ask(question, list(places), lambda label: show(request, *places[label]))
    else:
        request.client.tell("see " + ", ".join(_name(*place) for place in places.values()))


def _name(uri: str, where: types.Range) -> str:
    file = spelled_path(uri)
    return f"{'/'.join(file.parts[-2:]) if file else uri}:{where.start.line + 1}"
