"""`chesterton doctor`."""

from argparse import Namespace
from collections.abc import Iterator
from typing import Any

from chesterton.app.diagnosis import diagnose
from chesterton.cli.output import print_json
from chesterton.cli.places import project_for
from chesterton.cli.terminal import counted, harmless, paint, progress_line

_MOST_LISTED = 20


def run_doctor(arguments: Namespace) -> int:
    with project_for() as project, progress_line() as progress:
        state = diagnose(project, arguments.find_hooks(project.root), progress)
    if arguments.format == "json":
        print_json(state)
    else:
        for label, lines in _sections(state):
            more = [f"and {len(lines) - _MOST_LISTED:,} more"] if len(lines) > _MOST_LISTED else []
            for number, line in enumerate([*lines[:_MOST_LISTED], *more]):
                print(f"{paint(('' if number else label).ljust(10), 'bold')}{harmless(line)}")
    return int(bool(state["problems"]))


def _sections(state: dict[str, Any]) -> Iterator[tuple[str, list[str]]]:
    yield "Version", [f"Chesterton {state['release']} on Python {state['python']}"]
    yield "Root", [f"{state['root']} ({counted(state['files'], 'file')})"]
    yield "Settings", [state["settings"] or "none"]
    yield "Base", [f"HEAD, {state['base'][:12]}" if state["base"] else "none"]
    yield "Local", [state["local"]]
    logs = (
        f"{log['path']}: {counted(log['entries'], log['kind'])}, {log['active']:,} active, "
        f"{counted(log['rules'], 'rule')}"
        for log in state["logs"]
    )
    yield "Logs", list(logs) or ["none"]
    missing: dict[str, list[str]] = {}
    for name, problem in state["grammars"].items():
        missing.setdefault(problem, []).append(name)
    yield "Grammars", [", ".join(names) + (problem and f": {problem}") for problem, names in sorted(missing.items())]
    yield "Hooks", [", ".join(state["hooks"]) or "none (`chesterton setup AGENT` installs them)"]
    yield "Notes", state["notices"]
    problems = [f"{one['path']}:{one['line']}: {one['message']}" for one in state["problems"]]
    yield "Rules", problems or ["all can run"]
