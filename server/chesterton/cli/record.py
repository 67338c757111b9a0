"""`chesterton record`."""

import re
from argparse import Namespace

from chesterton.app.drafting import make_draft
from chesterton.app.memory.notes import note_json, record_note
from chesterton.app.recording import record
from chesterton.app.report import JSON_VERSION, entry_json
from chesterton.cli.output import print_json
from chesterton.cli.places import in_project, project_for
from chesterton.cli.terminal import harmless, say
from chesterton.model.errors import UserError
from chesterton.project.project import Project

_SOURCE = "command line"


def run_record(arguments: Namespace) -> int:
    fields = [_field(written) for written in arguments.field]
    with project_for() as project:
        files = [_item(project, typed) for typed in arguments.files]
        marks = {"pinned": arguments.pin, "private": arguments.private}
        if arguments.kind in ("decision", "failure"):
            draft = make_draft(arguments.kind, arguments.text, source=_SOURCE, files=files, fields=fields, **marks)
            entry, analysis, warning = record(project, draft, near="" if files else in_project(project, ".") + "/")
            say(warning and f"warning: {warning}")
            written = entry_json(analysis, entry)
        else:
            entry = record_note(
                project, arguments.kind, arguments.text, source=_SOURCE, files=files, fields=fields, **marks
            )
            written = note_json(project, entry)
        if arguments.format == "json":
            print_json({"version": JSON_VERSION, "entries": [written]})
        else:
            print(harmless(f"Recorded {entry.id} at {entry.path}:{written['line']}."))
    return 0


def _field(written: str) -> tuple[str, str]:
    parts = re.fullmatch(r"\s*([^:：\n]*[^:：\s])\s*[:：]\s*(\S.*)", written, re.DOTALL)
    if parts is None:
        raise UserError(f"--field takes 'Label: value', not '{written}'. Nothing was recorded")
    return parts[1], parts[2].strip()


def _item(project: Project, typed: str) -> str:
    path, separator, symbol = typed.partition("::")
    relative = in_project(project, path) or "**"
    return f"{relative}/" if (project.root / relative).is_dir() else relative + separator + symbol
