"""`chesterton setup`."""

import argparse
import json
import sys
from contextlib import suppress
from copy import deepcopy
from pathlib import Path

from chesterton.agents.aider import BRIEF, write_brief
from chesterton.agents.installed import HOOK_FILES, runs_our_hook, settings_folder
from chesterton.agents.setup import merge
from chesterton.agents.setup.documents import read_document
from chesterton.agents.setup.plans import Plan, own_program, plan_for
from chesterton.app.report import JSON_VERSION
from chesterton.model.errors import UserError
from chesterton.project.project import Project
from chesterton.storage import locked, replace


def main(words: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="chesterton setup",
        description="Adds Chesterton's hooks and MCP server to a coding agent's settings. Safe to run again.",
    )
    parser.add_argument("agent", type=str.lower, choices=list(HOOK_FILES))
    parser.add_argument("--undo", "--remove", action="store_true", help="take them out again")
    parser.add_argument("--format", choices=["text", "json"], default="text")
    arguments = parser.parse_args(words)
    program = own_program()
    plan = plan_for(arguments.agent, program)
    try:
        with Project.open(Path.cwd()) as project:
            changes = _carry_out(project, arguments.agent, plan, undo=arguments.undo)
    except (UserError, OSError) as error:
        print(f"chesterton: {error}", file=sys.stderr)
        return 2
    notes = [] if arguments.undo else [plan.approval]
    if program != ["chesterton"] and not arguments.undo:
        notes.append(f"This `chesterton` is not on PATH, so the settings name {program[0]} and suit only this machine.")
    if arguments.format == "json":
        listed = [{"path": path, "action": action} for path, action in changes.items()]
        print(json.dumps({"version": JSON_VERSION, "agent": arguments.agent, "changes": listed, "notes": notes}))
    else:
        unchanged = f"{arguments.agent} is {'not' if arguments.undo else 'already'} set up; nothing was changed."
        lines = [f"{action.capitalize()} {path}" for path, action in changes.items()] or [unchanged]
        sys.stdout.buffer.write("".join(f"{line}\n" for line in (*lines, *notes)).encode(errors="replace"))
    return 0


def _carry_out(project: Project, agent: str, plan: Plan, *, undo: bool) -> dict[str, str]:
    """What was done to each file. All are read before one is written, so that a broken one changes nothing."""
    folder = settings_folder(agent, project.root)
    names = dict.fromkeys([HOOK_FILES[agent], *(setting.file for setting in plan.settings)])
    paths = {name: project.locate(name) if folder == project.root else folder / name for name in names}
    changes = {}
    with locked(project.prepare_local()):
        before = {name: path.read_bytes() if path.exists() else None for name, path in paths.items()}
        after = {name: _revised(agent, plan, name, paths[name], raw, undo=undo) for name, raw in before.items()}
        if agent == "aider" and undo:
            project.locate(BRIEF).unlink(missing_ok=True)
        elif agent == "aider":
            write_brief(project)
        for name, data in after.items():
            if data == before[name]:
                continue
            if data is None:
                _delete(paths[name], folder)
            else:
                replace(paths[name], data)
            action = "removed" if data is None else "created" if before[name] is None else "updated"
            changes[name if folder == project.root else str(paths[name])] = action
    return changes


def _revised(agent: str, plan: Plan, name: str, path: Path, raw: bytes | None, *, undo: bool) -> bytes | None:
    if plan.plugin and name == HOOK_FILES[agent]:
        if raw is not None and not runs_our_hook(raw.decode(errors="replace")):
            raise UserError(f"{path} is not our plugin; move it away first. Nothing was changed")
        return None if undo else plan.plugin.encode()
    document = read_document(path, raw or b"")
    original = deepcopy(document.content)
    (merge.remove if undo else merge.add)(document.content, [s for s in plan.settings if s.file == name])
    if document.content == original:
        return raw
    data = document.dump()
    return data if data.decode("utf-8-sig").strip() else None


def _delete(path: Path, top: Path) -> None:
    path.unlink()
    with suppress(OSError):
        for folder in path.parents[: len(path.relative_to(top).parents) - 1]:
            folder.rmdir()
