"""Whether private records may be shown where an agent reads."""

from collections.abc import Iterable

from chesterton.model.entry import Entry
from chesterton.model.errors import UserError
from chesterton.project.project import Project

LOCAL_SETTINGS = "settings.toml"


def shares_private(project: Project) -> bool:
    """The setting lives in the local layer, so that no commit can turn it on."""
    file = project.local / LOCAL_SETTINGS
    if not file.is_file():
        return False
    import tomllib

    try:
        settings = tomllib.loads(file.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise UserError(f"{file} cannot be read: {error}") from error
    shared = settings.pop("share_private", False)
    if settings:
        raise UserError(f"{file}: `{next(iter(settings))}` is not a setting (the only one is `share_private`)")
    if not isinstance(shared, bool):
        raise UserError(f"{file}: `share_private` must be true or false")
    return shared


def for_agents(project: Project, entries: Iterable[Entry]) -> list[Entry]:
    shared = shares_private(project)
    return [entry for entry in entries if shared or not entry.private]
