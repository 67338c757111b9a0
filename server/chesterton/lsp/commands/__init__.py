"""The commands. Their modules are loaded on first use, to keep the server's start short."""

from importlib import import_module
from typing import NamedTuple, get_type_hints

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from chesterton.lsp.request import Request


class Command(NamedTuple):
    module: str
    function: str
    """Takes the request and `argument`, whose annotation is the model that validates it."""
    writes: bool = False


COMMANDS = {
    "chesterton.recordDecision": Command("recording", "record_decision", writes=True),
    "chesterton.recordFailure": Command("recording", "record_failure", writes=True),
    "chesterton.recordNote": Command("recording", "record_task_note", writes=True),
    "chesterton.recordTarget": Command("recording", "record_target"),
    "chesterton.openEntry": Command("showing", "open_entry"),
    "chesterton.showEntries": Command("showing", "show_entries"),
    "chesterton.showPlaces": Command("showing", "show_places"),
    "chesterton.afterFix": Command("showing", "after_fix"),
    "chesterton.applyFix": Command("showing", "apply_fix"),
    "chesterton.list": Command("listing", "list_entries"),
    "chesterton.why": Command("listing", "why"),
    "chesterton.marks": Command("listing", "marks"),
    "chesterton.brief": Command("memory", "brief"),
    "chesterton.checkpoint": Command("memory", "write_checkpoint", writes=True),
    "chesterton.recall": Command("memory", "recall_entries"),
    "chesterton.init": Command("memory", "init_project", writes=True),
}


def execute(request: Request, params: types.ExecuteCommandParams) -> object:
    from chesterton.lsp.commands.arguments import parse

    command = COMMANDS.get(params.command)
    if command is None:
        raise JsonRpcInvalidParams(f"{params.command} is not a command of Chesterton")
    run = getattr(import_module(f"{__name__}.{command.module}"), command.function)
    return run(request, parse(get_type_hints(run)["argument"], params.command, params.arguments))
