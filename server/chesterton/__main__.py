"""Hands the command line to one front end, so that each pays only for its own imports."""

import gc
import os
import sys
from pathlib import Path


def main() -> int:
    arguments = sys.argv[1:]
    command = arguments[0] if arguments else ""
    if command in ("serve", "mcp"):
        return _dispatch(command, arguments)
    # A short command makes few cycles, and looking for them takes a tenth of its time, much of it at exit.
    gc.set_threshold(100_000)
    try:
        return _dispatch(command, arguments)
    finally:
        gc.freeze()


def _dispatch(command: str, arguments: list[str]) -> int:
    if command == "serve":
        from chesterton.lsp.main import main as serve

        return serve(arguments)
    if command in ("hook", "mcp", "setup"):
        from chesterton.agents.main import main as answer_agent

        return answer_agent(arguments)
    from chesterton.cli.main import main as run

    return run(arguments, _find_hooks)


def _find_hooks(root: Path) -> list[str]:
    """`doctor` reports on the agents' front end, which the command line's may not import."""
    from chesterton.agents.installed import installed_agents

    return installed_agents(root)


if __name__ == "__main__":
    # `python -m` puts the current folder first, where a project's own `yaml.py` would run in place of the library.
    if sys.path[0] == os.getcwd():
        del sys.path[0]
    sys.exit(main())
