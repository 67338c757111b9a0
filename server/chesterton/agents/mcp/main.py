"""`chesterton mcp`: the memory and the checks as tools, over standard input and output."""

import argparse
import inspect
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

from chesterton.agents.mcp.arguments import understood
from chesterton.agents.mcp.tools import Tools
from chesterton.model.errors import UserError
from chesterton.model.version import VERSION

_INSTRUCTIONS = """\
This project's recorded decisions, failures and task notes, which outlive your context. Call `recover` when you start \
or lose the thread, `why` before you change unfamiliar code, and `recall` before you reopen a question. Call `record` \
at once when the user states a goal or a fact, or rules something out, and `checkpoint` at the end of each task."""


def main(words: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="chesterton mcp", description="Serves MCP tools over stdio.")
    parser.add_argument("--root", type=Path, help="a folder of the project (default: the current one)")
    folder = parser.parse_args(words).root or Path(os.environ.get("CLAUDE_PROJECT_DIR") or Path.cwd())
    if not folder.is_dir():
        print(f"chesterton: {folder} is not a folder", file=sys.stderr)
        return 2
    build_server(folder.resolve()).run()
    return 0


class _Server(MCPServer):
    async def call_tool(self, name: str, arguments: dict[str, Any], context: Any = None) -> Any:
        for tool in await self.list_tools():
            if tool.name == name:
                with _explaining():
                    arguments = understood(arguments, tool.input_schema["properties"])
        return await super().call_tool(name, arguments, context)


@contextmanager
def _explaining() -> Iterator[None]:
    """The SDK hides the message of any other exception from the model."""
    try:
        yield
    except (UserError, OSError) as error:
        raise ToolError(str(error)) from error


def build_server(folder: Path) -> MCPServer:
    server = _Server("chesterton", instructions=_INSTRUCTIONS, version=VERSION, log_level="WARNING")
    tools = Tools(folder)
    readers: list[Callable[..., Any]] = [tools.recover, tools.why, tools.recall, tools.check, tools.verify]
    writers: list[Callable[..., Any]] = [tools.record, tools.checkpoint, tools.consolidate, tools.bridge]
    for tool in (*readers, *writers):
        hints = ToolAnnotations(read_only_hint=tool in readers, destructive_hint=False, open_world_hint=False)
        server.tool(description=" ".join((inspect.getdoc(tool) or "").split()), annotations=hints)(_explaining()(tool))
    return server
