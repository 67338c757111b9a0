"""Keeps the list of critical decisions current."""

from chesterton.analysis.analysis import Analysis
from chesterton.app.memory import files
from chesterton.memory.critical import critical_lines
from chesterton.memory.marked import with_block
from chesterton.memory.templates import CRITICAL
from chesterton.model.source import BRIEF_BEGIN
from chesterton.project.project import Project


def refresh_critical(project: Project, analysis: Analysis | None = None) -> None:
    """Does nothing in a project without that file. The caller holds the lock."""
    raw = files.read(project, CRITICAL)
    if raw is not None:
        entries = (analysis or Analysis(project.snapshot())).catalog.entries
        data = with_block(CRITICAL, raw, critical_lines(entry for entry in entries if entry.path != CRITICAL))
        if data != raw:
            files.write(project, CRITICAL, data)


def catch_up_critical(project: Project) -> None:
    """Follows edits to the logs that were made by hand. A list that is all somebody's own is left alone."""
    if BRIEF_BEGIN.encode() in (files.read(project, CRITICAL) or b""):
        refresh_critical(project)
