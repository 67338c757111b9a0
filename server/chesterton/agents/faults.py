"""What is said when a hook cannot do its work."""

from chesterton.agents.events import BadPayload, Event, Reply
from chesterton.model.errors import UserError

_CONSEQUENCES = {
    "before-tool": "an edit was NOT checked",
    "compacting": "the checkpoint before compaction FAILED",
    "stop": "this session's changes were NOT checked",
}


def failure(event: Event | None, error: BaseException) -> Reply:
    if event is None:
        return Reply(notice=f"nothing was checked: {describe(error)}.", failed=True)
    consequence = _CONSEQUENCES.get(event.moment, "the agent did NOT get the project's records")
    notice = f"{consequence}: {describe(error)}."
    # Run without a terminal, agents show no notice. The model's answer is all that the user sees.
    heard = event.moment not in ("compacting", "stop") and not isinstance(error, BadPayload)
    return Reply(notice=notice, context=for_model(notice) if heard else "", failed=True)


def for_model(notice: str) -> str:
    return f"Chesterton reports a fault, which the user should be told of: {notice}"


def describe(error: BaseException) -> str:
    if isinstance(error, UserError | OSError):
        return str(error)[:500].rstrip(".")
    # The message of an unforeseen error could quote a private record.
    frame = error.__traceback__
    while frame and frame.tb_next:
        frame = frame.tb_next
    place = f" in {frame.tb_frame.f_globals.get('__name__')}, line {frame.tb_lineno}" if frame else ""
    return f"internal error ({type(error).__name__}{place}). Please report it"
