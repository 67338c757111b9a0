"""Aider has no hooks. It reads the brief as a file, and runs our check as its linter after each edit."""

from collections.abc import Sequence
from pathlib import Path

from chesterton.agents.events import Reply
from chesterton.agents.policy import PERSON_DECIDES, finding_line, is_refused, listing
from chesterton.app.check import check
from chesterton.app.memory.recover import recover
from chesterton.app.privacy import shares_private
from chesterton.model.errors import UserError
from chesterton.project.cache import FOLDER, make_ignored_folder
from chesterton.project.project import Project
from chesterton.storage import locked, replace

BRIEF = f"{FOLDER}/brief.md"


def lint(files: Sequence[str]) -> Reply:
    """Unlike `chesterton check`, this reports only what an agent is refused, and refreshes the brief."""
    if not files:
        raise UserError("name the files to check: chesterton hook --agent aider --check FILE...")
    with Project.open(Path.cwd()) as project:
        paths = [path for file in files if (path := project.relative(Path(file).absolute()))]
        report = check(project, paths=paths)
        write_brief(project, paths)
        private = shares_private(project)
        lines = {finding: finding_line(report.analysis, finding, private=private) for finding in report.findings}
    if refused := [line for finding, line in lines.items() if is_refused(finding)]:
        return Reply("deny", listing("This goes against the project's records:", refused, PERSON_DECIDES))
    return Reply()


def write_brief(project: Project, paths: Sequence[str] = ()) -> None:
    """Into a folder that git ignores, since a brief quotes checkpoints."""
    text = recover(project, paths=paths).text
    with locked(project.prepare_local()):
        make_ignored_folder(project.locate(FOLDER))
        replace(project.locate(BRIEF), text.encode())
