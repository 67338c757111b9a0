"""What Chesterton sees of a project, and which of its rules cannot run."""

import platform
from typing import Any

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
    snapshot, catalog = analysis.snapshot, analysis.catalog
    logs = []
    for log in catalog.logs:
        active = [entry for entry in catalog.entries_in(log.path) if entry.status == "active"]
        counts = {"entries": len(log.entries), "active": len(active), "rules": sum(len(one.rules) for one in active)}
        logs.append({"path": log.path, "kind": catalog.kinds[log.path], **counts})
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
        "logs": logs,
        "grammars": grammar_status(),
        "hooks": hooks,
        "notices": notices,
        "problems": [finding_json(analysis, one, for_agent=discreet) for one in findings if one.code in _DISABLING],
    }
