"""What Chesterton sees of a project, and which of its rules cannot run."""

import platform
from typing import Any

from chesterton.analysis.catalog import Catalog, log_at
from chesterton.analysis.memo import Progress
from chesterton.app.check import check
from chesterton.app.privacy import shares_private
from chesterton.app.report import JSON_VERSION, finding_json
from chesterton.model.source import SETTINGS_FILE
from chesterton.model.version import VERSION
from chesterton.project.project import Project
from chesterton.syntax.languages import grammar_status

_DISABLING = ("bad-rule", "not-checked", "stale-link")


def diagnose(project: Project, hooks: list[str], progress: Progress | None = None) -> dict[str, Any]:
    analysis, findings, notices = check(project, progress=progress)
    snapshot = analysis.snapshot
    discreet = not shares_private(project)
    return {
        "version": JSON_VERSION,
        "release": VERSION,
        "python": platform.python_version(),
        "root": str(project.root),
        "files": len(snapshot.listing.paths),
        "settings": SETTINGS_FILE if (project.root / SETTINGS_FILE).is_file() else None,
        "base": snapshot.history.commit if snapshot.history else None,
        "local": str(project.local),
        "logs": _logs(analysis.catalog),
        "grammars": grammar_status(),
        "hooks": hooks,
        "notices": notices,
        "problems": [finding_json(analysis, one, for_agent=discreet) for one in findings if one.code in _DISABLING],
    }


def _logs(catalog: Catalog) -> list[dict[str, Any]]:
    """An ADR folder is one log."""
    logs: dict[str, dict[str, Any]] = {}
    for log in catalog.logs:
        path, kind = log_at(log.path), catalog.kinds[log.path]
        counts = logs.setdefault(path, {"path": path, "kind": kind, "entries": 0, "active": 0, "rules": 0})
        active = [entry for entry in catalog.entries_in(log.path) if entry.status == "active"]
        counts["entries"] += len(log.entries)
        counts["active"] += len(active)
        counts["rules"] += sum(len(entry.rules) for entry in active)
    return list(logs.values())
