"""When each record was last asked for. Losing this only makes `consolidate` go by the records' own dates."""

import json
from collections.abc import Iterable
from contextlib import suppress

from chesterton import storage
from chesterton.model.errors import UserError
from chesterton.project.project import Project

_FILE = "recalled.json"


def last_recalled(project: Project) -> dict[str, str]:
    with suppress(OSError, ValueError, AttributeError):
        return {id: str(day) for id, day in json.loads((project.local / _FILE).read_bytes()).items()}
    return {}


def note_recalled(project: Project, ids: Iterable[str], today: str) -> None:
    """A search must work on a read-only disk too."""
    days = dict.fromkeys(ids, today)
    if not days.items() <= last_recalled(project).items():
        with suppress(UserError), storage.locked(project.prepare_local()):
            storage.replace(project.local / _FILE, json.dumps(last_recalled(project) | days).encode())
