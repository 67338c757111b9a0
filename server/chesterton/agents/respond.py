"""What a hook does at each moment of a session."""

from chesterton.agents.dialects import DIALECTS, gemini_summary
from chesterton.agents.edits import requests_of
from chesterton.agents.events import Event, Reply
from chesterton.agents.faults import failure
from chesterton.agents.roots import home_of
from chesterton.agents.session import Session
from chesterton.analysis.memo import digest
from chesterton.project.project import Project


def respond(event: Event) -> Reply:
    summary = gemini_summary(event.payload) if (event.agent, event.moment) == ("gemini", "prompt") else {}
    if summary is None:
        return Reply()
    with Project.open(event.cwd) as project:
        if home_of(project.root, project.root) is None:
            return Reply()
        session = Session(project, event)
        if summary and session.latest("context") != (mark := digest(ascii(summary).encode())):
            session.remember("context", [mark])
        try:
            reply = _act(project, session, event)
        except Exception as error:
            reply = failure(event, error)
        if reply.failed and (event.moment == "compacting" or (event.agent, event.moment) == ("hermes", "before-tool")):
            # The agent may show nothing of these hooks, so the next brief says it again.
            session.remember("unsaid", [reply.notice])
    return reply.noting(f"Hooks cannot remember this session: {session.problem}.") if session.problem else reply


def _act(project: Project, session: Session, event: Event) -> Reply:
    if event.moment in ("before-tool", "after-tool"):
        return _around_tool(project, session, event)
    if event.moment == "stop":
        from chesterton.agents.stop import check_session

        return check_session(project, session, event)
    if event.moment == "compacting":
        from chesterton.agents.compaction import save_checkpoint

        return save_checkpoint(project, event)
    if event.moment in ("start", "compacted"):
        session.remember("context", [event.moment])
    return _open_context(project, session, event)


def _open_context(project: Project, session: Session, event: Event) -> Reply:
    from chesterton.agents.compaction import give_brief
    from chesterton.agents.stop import note_start

    problem = note_start(project, session)
    return give_brief(project, session, event).noting(problem)


def _around_tool(project: Project, session: Session, event: Event) -> Reply:
    # Vibe has no event for a session's start, so its first tool call stands in.
    if (event.agent, event.moment) == ("vibe", "after-tool") and not session.recall("context"):
        session.remember("context", ["start"])
        return _open_context(project, session, event)
    problem = ""
    if event.agent == "vibe" and not session.recall("start"):
        from chesterton.agents.stop import note_start

        problem = note_start(project, session)
    elif not session.recall("start"):
        session.remember("start", [project.head() or ""])
    if not (requests := requests_of(event)):
        return Reply(notice=problem)
    # git works while the engine is imported.
    project.look_ahead()
    from chesterton.agents.veto import judge_requests, tell_about_files

    paths = [relative for request in requests if (relative := project.relative(request.path))]
    with_context = DIALECTS[event.agent].context_at == event.moment
    if event.moment == "after-tool":
        return tell_about_files(project, session, event, paths)
    session.remember("edited", [path for path in paths if path != session.latest("edited")])
    return judge_requests(project, session, event, requests, with_context=with_context).noting(problem)
