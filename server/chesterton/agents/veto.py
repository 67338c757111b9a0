"""Judges an edit before it is made."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from chesterton.agents.dialects import can_ask
from chesterton.agents.edits import Proposal, Request, propose
from chesterton.agents.events import Event, Reply
from chesterton.agents.governing import governing_text
from chesterton.agents.policy import PERSON_DECIDES, finding_line, is_questioned, is_refused, listing
from chesterton.agents.roots import home_of
from chesterton.agents.session import Session
from chesterton.analysis.analysis import Analysis
from chesterton.app.judge import Verdict, judge_edit
from chesterton.app.privacy import shares_private
from chesterton.model.finding import Finding
from chesterton.project.project import Project


class Remark(NamedTuple):
    finding: Finding
    line: str


class Judged(NamedTuple):
    project: Project
    paths: list[str]
    verdict: Verdict

    def remarks(self) -> Iterator[Remark]:
        private = bool(self.verdict.findings) and shares_private(self.project)
        for finding in self.verdict.findings:
            yield Remark(finding, finding_line(self.verdict.analysis, finding, private=private))


def judge_requests(
    project: Project, session: Session, event: Event, requests: list[Request], *, with_context: bool
) -> Reply:
    proposal = propose(requests)
    if any(path.is_relative_to(project.local) for path in (*proposal.texts, *proposal.fragments)):
        return Reply(
            "deny", f"Chesterton refused this edit: {project.local} holds the user's private records and settings."
        )
    with ExitStack() as projects:
        judged = list(_judge(project, proposal, projects))
        reply = _decide(session, event, judged)
        if reply.verdict == "deny" or not with_context:
            return reply
        told = [governing_text(one.project, one.verdict.analysis, one.paths, session, event) for one in judged[:2]]
        return reply._replace(context="\n\n".join(filter(None, [reply.context, *told])))


def tell_about_files(project: Project, session: Session, event: Event, paths: Sequence[str]) -> Reply:
    """For agents that take context only once the tool has run."""
    return Reply(context=governing_text(project, Analysis(project.snapshot()), paths, session, event) if paths else "")


def _judge(working: Project, proposal: Proposal, projects: ExitStack) -> Iterator[Judged]:
    def by_project(texts: Mapping[Path, str | None]) -> Iterator[tuple[Project, dict[str, bytes | None]]]:
        grouped: dict[Path, dict[str, bytes | None]] = {}
        for path, text in texts.items():
            if (root := home_of(path, working.root)) and path != root:
                data = None if text is None else text.encode(errors="replace")
                grouped.setdefault(root, {})[path.relative_to(root).as_posix()] = data
        for root, files in grouped.items():
            yield working if root == working.root else projects.enter_context(Project(root)), files

    for project, files in by_project(proposal.texts):
        yield Judged(project, list(files), judge_edit(project, files))
    for project, files in by_project(proposal.fragments):
        # A fragment stands in for its file, so it says what was added and nothing of what is missing.
        verdict = judge_edit(project, files)
        added = [f for f in verdict.findings if f.path in files and _is_about_added_code(f)]
        yield Judged(project, list(files), verdict._replace(findings=added))


def _is_about_added_code(finding: Finding) -> bool:
    return finding.code.startswith("forbidden-") or finding.code in ("failure-repeated", "constraint-suspected")


def _decide(session: Session, event: Event, judged: list[Judged]) -> Reply:
    remarks = [remark for one in judged for remark in one.remarks()]
    concessions = [sentence for one in judged for sentence in one.verdict.concessions]
    if refused := [remark.line for remark in remarks if is_refused(remark.finding)] + concessions:
        closing = f"Make the change in a way that keeps the decision. {PERSON_DECIDES}"
        return Reply(
            "deny", listing("Chesterton refused this edit, which goes against the project's records:", refused, closing)
        )
    questioned = [remark for remark in remarks if is_questioned(remark.finding)]
    opening = "Chesterton: this edit touches something that the project's records explain:"
    if questioned and can_ask(event):
        session.remember("raised", (remark.finding.fingerprint for remark in questioned))
        reason = listing(opening, (remark.line for remark in questioned), budget=3000)
        return Reply("ask", reason)
    if fresh := [remark for remark in questioned if remark.finding.fingerprint not in session.recall("warned")]:
        for topic in ("warned", "raised"):
            session.remember(topic, (remark.finding.fingerprint for remark in fresh))
        # Refusing "once" takes a memory. Without one it would be for ever.
        if session.problem:
            return Reply(notice=listing("an edit was let through:", (remark.line for remark in fresh), budget=2000))
        closing = "It was held back once. If the user wants it all the same, send it again, and tell them so."
        return Reply("deny", listing(opening, (remark.line for remark in fresh), closing))
    others = [remark for remark in remarks if remark.finding.severity == "warning" and remark not in questioned]
    unchecked = [remark.line for remark in others if remark.finding.code == "not-checked"]
    return Reply(
        context=listing("Chesterton's warnings on this edit:", (r.line for r in others), budget=1500) if others else "",
        notice=" ".join(unchecked[:3]),
    )
