"""Checks a whole session when the agent stops, which catches what it wrote through the shell."""

from chesterton.agents.events import Event, Reply
from chesterton.agents.policy import PERSON_DECIDES, finding_line, is_questioned, is_refused, listing
from chesterton.agents.session import Session
from chesterton.app.judge import judge_since
from chesterton.app.privacy import shares_private
from chesterton.project.project import Project


def note_start(project: Project, session: Session) -> None:
    """The user's own uncommitted work is not the agent's doing."""
    if not session.recall("start"):
        commit = project.head()
        session.remember("start", [commit or ""])
        session.forget_old_sessions()
        verdict = judge_since(project, commit)
        session.remember("inherited", [*(finding.fingerprint for finding in verdict.findings), *verdict.concessions])


def check_session(project: Project, session: Session, event: Event) -> Reply:
    verdict = judge_since(project, session.latest("start") or project.head())
    private = shares_private(project)
    inherited, raised = set(session.recall("inherited")), set(session.recall("raised"))
    problems = {
        finding.fingerprint: finding_line(verdict.analysis, finding, private=private)
        for finding in verdict.findings
        if is_refused(finding) or (is_questioned(finding) and finding.fingerprint not in raised)
    }
    problems |= {sentence: sentence for sentence in verdict.concessions}
    problems = {key: line for key, line in problems.items() if key not in inherited}
    if not problems:
        return Reply()
    opening = "since this session began, the project changed in ways that go against its records:"
    # The agent gets one try at each. What then remains is the user's to judge, and may be their own work.
    if event.payload.get("stop_hook_active") is not True and not raised.issuperset(problems):
        session.remember("raised", problems)
        if not session.problem:
            closing = f"Undo what you changed, and only that, or tell the user why it should stay. {PERSON_DECIDES}"
            return Reply("deny", listing(f"Chesterton: {opening}", problems.values(), closing))
    return Reply(notice=listing(opening, problems.values(), budget=2000))
