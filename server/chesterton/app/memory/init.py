"""Writes the memory's files where they are missing."""

import os

from chesterton import storage
from chesterton.analysis.analysis import Analysis
from chesterton.analysis.catalog import BOOT_FOLDER
from chesterton.app.memory import files
from chesterton.app.memory.boot import catch_up_critical
from chesterton.memory.staging import reads_as_task_notes
from chesterton.memory.templates import STAGING, templates
from chesterton.model.errors import UserError
from chesterton.model.source import SETTINGS_FILE, Settings
from chesterton.project.project import Project

_OTHER_STAGING = "TASK_NOTES.md"
_LOGS = {"DECISION_LOG.md": "decision", "FAILURES.md": "failure"}


def init(project: Project, language: str = "") -> list[str]:
    """Returns the files that it created. A project that keeps its decisions elsewhere gets no second log."""
    if language not in ("", "en", "zh"):
        raise UserError(f"there are templates in `en` and `zh`, not in `{language}`")
    with storage.locked(project.prepare_local()):
        analysis = Analysis(project.snapshot())
        settings, catalog = analysis.snapshot.now.settings, analysis.catalog
        language = language or files.language_for(project, settings)
        public = (
            log for log in catalog.logs if BOOT_FOLDER not in log.path and not files.is_private(project, log.path)
        )
        kept: set[str] = {catalog.kinds[log.path] for log in public}
        kept.update(kind for kind, named in (("decision", settings.decisions), ("failure", settings.failures)) if named)
        staging, created = choose_staging(project, settings)
        for path, text in templates(language).items():
            if _LOGS.get(path) not in kept:
                created += create(project, staging if path == STAGING else path, text)
        catch_up_critical(project)
        return created


def create(project: Project, path: str, text: str) -> list[str]:
    """The path, if it was missing."""
    if os.path.lexists(project.root / path):
        return []
    files.write(project, path, text.encode())
    return [path]


def choose_staging(project: Project, settings: Settings) -> tuple[str, list[str]]:
    """The file for task notes, and the settings file if one had to be written to name it."""
    if chosen := files.staging_file(project, settings):
        return chosen, []
    if reads_as_task_notes(files.read(project, STAGING) or b""):
        return STAGING, []
    setting = f'staging = "{_OTHER_STAGING}"'
    if created := create(project, SETTINGS_FILE, f"# {STAGING} is not a file of task notes.\n{setting}\n"):
        return _OTHER_STAGING, created
    raise UserError(
        f"{STAGING} does not look like task notes. Name the file for them in {SETTINGS_FILE}, "
        f"for example with {setting}. Nothing was changed"
    )
