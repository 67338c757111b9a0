"""Checks a project, or part of one, once."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from chesterton.analysis.analysis import Analysis
from chesterton.analysis.memo import Progress
from chesterton.analysis.snapshot import Snapshot
from chesterton.app.novelty import added_findings
from chesterton.checks.pipeline import Checker
from chesterton.model.errors import UserError
from chesterton.model.finding import Finding
from chesterton.project.project import Project


class Report(NamedTuple):
    analysis: Analysis
    findings: list[Finding]
    notices: list[str]
    """What was not checked, and why. An empty list of findings means less when there are any."""


def check(
    project: Project,
    *,
    paths: Sequence[str] = (),
    base: str | None = None,
    staged: bool = False,
    new: bool = False,
    texts: Mapping[str, bytes | None] | None = None,
    progress: Progress | None = None,
) -> Report:
    """`paths` are root-relative files and folders. `texts` is proposed content, checked in place of what is saved."""
    snapshot = project.snapshot(base=base, staged=staged)
    analysis = Analysis(snapshot.with_texts(project.own_texts(snapshot, texts)) if texts else snapshot)
    notices = [*_about_the_base(project, snapshot), *log_notices(analysis)]
    if paths and "" not in paths:
        notices += _about_the_paths(project, analysis.snapshot, paths)
        chosen = _within(paths)
        found = Checker().run(analysis, only=set(filter(chosen, analysis.snapshot.listing.paths)), progress=progress)
        findings = [finding for finding in found if any(map(chosen, _files_concerned(analysis, finding)))]
        if any(finding.code == "bad-rule" and not chosen(finding.path) for finding in found):
            notices.append("A rule or log cannot work as written. Check the whole project to see why.")
    else:
        findings = Checker().run(analysis, progress=progress)
    if new and (earlier := analysis.snapshot.at_base()):
        findings = added_findings(Analysis(earlier), analysis, findings, analysis.change.origin)
    return Report(analysis, findings, notices)


def log_notices(analysis: Analysis) -> Iterator[str]:
    logs = analysis.catalog.logs
    if not logs:
        yield "No decision log was found. `chesterton record decision TEXT` starts one."
    for log in logs:
        if log.unrecognised:
            yield f"No entry was recognised in {log.path}. An entry starts like `## DEC-0001: Title`."


def _about_the_base(project: Project, snapshot: Snapshot) -> Iterator[str]:
    if snapshot.base is None:
        yield f"There is no base, because {project.why_no_base()}. Only the checks that need none were run."


def _about_the_paths(project: Project, snapshot: Snapshot, paths: Sequence[str]) -> Iterator[str]:
    listings = [snapshot.listing, *([snapshot.base.listing] if snapshot.base else [])]
    for path in paths:
        if not any(path in listing.paths or listing.has_folder(path + "/") for listing in listings):
            if not (project.root / path).exists():
                raise UserError(f"{path} does not exist in the project at {project.root}")
            yield f"{path} was not checked: it is empty, ignored, excluded or part of another project."


def _within(paths: Sequence[str]) -> Callable[[str], bool]:
    files, folders = set(paths), tuple(path + "/" for path in paths)
    return lambda path: path in files or path.startswith(folders)


def _files_concerned(analysis: Analysis, finding: Finding) -> list[str]:
    """A finding about a deleted, moved or lagging file stands in the log, and still belongs to that file."""
    if not analysis.catalog.is_record_file(finding.path):
        return [finding.path]
    named = finding.subject.split(" ") if finding.code in ("link-moved", "change-together") else finding.cause[:1]
    return [finding.path, *(place.partition("::")[0] for place in named)]
