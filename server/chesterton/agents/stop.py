"""Checks a whole session when the agent stops, which catches what it wrote through the shell."""

from chesterton.agents.events import Event, Reply
from chesterton.agents.faults import describe
from chesterton.agents.policy import PERSON_DECIDES, finding_line, is_questioned, is_refused, listing
from chesterton.agents.session import Session
from chesterton.app.judge import Verdict, judge_since
from chesterton.app.privacy import shares_private
from chesterton.project.project import Project

_OPENING = "since this session began, the project changed in ways that go against its records:"
_CLOSING = f"Undo what you changed, and only that, or tell the user why it should stay. {PERSON_DECIDES}"


def note_start(project: Project, session: Session) -> str:
    """The user's own uncommitted work is not the agent's doing. Returns a fault, which must not cost the brief."""
    if session.recall("start"):
        return ""
    try:
        commit = project.head()
        session.remember("start", [commit or ""])
        session.forget_old_sessions()
        verdict = judge_since(project, commit)
    except Exception as error:
        return f"The project could NOT be checked: {describe(error)}."
    session.remember("inherited", [*(finding.fingerprint for finding in verdict.findings), *verdict.concessions])
    return ""


def check_session(project: Project, session: Session, event: Event) -> Reply:
    verdict = judge_since(project, session.latest("start") or project.head())
    private, inherited = shares_private(project), set(session.recall("inherited"))
    findings = [finding for finding in verdict.findings if is_refused(finding) or is_questioned(finding)]
    problems = {one.fingerprint: finding_line(verdict.analysis, one, private=private) for one in findings}
    problems |= {sentence: sentence for sentence in verdict.concessions}
    problems = {key: line for key, line in problems.items() if key not in inherited}
    # The agent gets one try at each. What then remains is the user's to judge, and may be their own work.
    fresh = {key: line for key, line in problems.items() if key not in session.recall("raised")}
    if fresh and event.payload.get("stop_hook_active") is not True:
        session.remember("raised", fresh)
        if not session.problem:
            return Reply("deny", listing(f"Chesterton: {_OPENING}", fresh.values(), _CLOSING))
    # We never learn the answer to a question, so an edit that the user was asked about is named too, once.
    unnoted = {key: line for key, line in problems.items() if key not in session.recall("noted")}
    session.remember("noted", (f.fingerprint for f in findings if f.fingerprint in unnoted and not is_refused(f)))
    notice = listing(_OPENING, unnoted.values(), budget=2000) if unnoted else ""
    return Reply(notice=notice or _suggest_checkpoint(project, session, verdict))


def _suggest_checkpoint(project: Project, session: Session, verdict: Verdict) -> str:
    if verdict.analysis.snapshot.changed.isdisjoint(note.path for note in verdict.analysis.catalog.notes):
        return ""
    from chesterton.app.memory.checkpoint import suggestion

    sentence = suggestion(project)
    if not sentence or sentence in session.recall("noted"):
        return ""
    session.remember("noted", [sentence])
    return sentence
