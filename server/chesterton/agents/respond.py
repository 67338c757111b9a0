"""What a hook does at each moment of a session."""

from chesterton.agents.dialects import DIALECTS, gemini_summary
from chesterton.agents.edits import requests_of
from chesterton.agents.events import Event, Reply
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
        reply = _act(project, session, event)
    if session.problem:
        return reply._replace(notice=f"{reply.notice} Hooks cannot remember this session: {session.problem}.".lstrip())
    return reply


def _act(project: Project, session: Session, event: Event) -> Reply:
    if event.moment == "stop":
        from chesterton.agents.stop import check_session

        return check_session(project, session, event)
    if event.moment == "compacting":
        from chesterton.agents.compaction import save_checkpoint

        return save_checkpoint(project, session, event)
    if event.moment in ("before-tool", "after-tool"):
        return _around_tool(project, session, event)
    from chesterton.agents.compaction import give_brief
    from chesterton.agents.stop import note_start

    if event.moment in ("start", "compacted"):
        session.remember("context", [event.moment])
    note_start(project, session)
    return give_brief(project, session, event)


def _around_tool(project: Project, session: Session, event: Event) -> Reply:
    # Vibe has no event for a session's start, so its first tool call stands in.
    if event.agent == "vibe" and not session.recall("context"):
        from chesterton.agents.compaction import give_brief
        from chesterton.agents.stop import note_start

        note_start(project, session)
        if event.moment == "after-tool":
            session.remember("context", ["start"])
            return give_brief(project, session, event, [r.path for r in requests_of(event)])
    reply = Reply()
    with_context = DIALECTS[event.agent].context_at == event.moment
    if requests := requests_of(event):
        from chesterton.agents.veto import judge_requests, tell_about_files

        if event.moment == "before-tool":
            reply = judge_requests(project, session, event, requests, with_context=with_context)
        elif with_context:
            reply = tell_about_files(project, session, event, [request.path for request in requests])
    if not session.recall("start"):
        session.remember("start", [project.head() or ""])
    return reply
