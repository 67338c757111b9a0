"""The command line: its grammar, and how its failures end."""

import argparse
import io
import os
import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from chesterton.cli import memory_commands
from chesterton.cli.terminal import say
from chesterton.model.errors import UserError
from chesterton.model.version import VERSION

COULD_NOT_RUN = 2
_KINDS = ("decision", "failure", "goal", "fact", "excluded", "criterion", "progress", "next")
_ELSEWHERE = {
    "serve": "run the language server on standard input and output",
    "mcp": "serve the memory to a coding agent over MCP",
    "hook": "answer a coding agent's hook",
    "setup": "install the hooks and the MCP server for a coding agent",
}


def main(arguments: list[str], find_hooks: Callable[[Path], list[str]]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    parsed = _parser().parse_args(arguments or ["--help"], argparse.Namespace(find_hooks=find_hooks))
    try:
        status: int = parsed.run(parsed)
        sys.stdout.flush()
        return status
    except UserError as error:
        say(f"chesterton: {error}")
    except BrokenPipeError:
        # The reader has left, and the interpreter would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        say(f"chesterton: {error}")
    except Exception:
        # Left alone, it would exit with 1, which means that the check ran and found an error.
        sys.excepthook(*sys.exc_info())
        say("chesterton: this is a fault in Chesterton. The command did not finish.")
    return COULD_NOT_RUN


def _lazily(module: str, function: str) -> Callable[[argparse.Namespace], object]:
    return lambda arguments: getattr(import_module(f"chesterton.cli.{module}"), function)(arguments)


def _parser() -> argparse.ArgumentParser:
    description = "Links the entries of a decision log to the code that they govern."
    # An abbreviated flag would stop working when a later release adds one that starts alike.
    parser = argparse.ArgumentParser(prog="chesterton", description=description, allow_abbrev=False)
    parser.add_argument("--version", action="version", version=f"chesterton {VERSION}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    common = argparse.ArgumentParser(add_help=False)
    common.add_argument("--format", choices=("text", "json"), default="text")

    def add(name: str, summary: str, module: str, *parents: argparse.ArgumentParser) -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=summary, description=summary, parents=parents)
        command.set_defaults(run=_lazily(module, f"run_{name}"))
        return command

    check = add("check", "report what breaks a decision", "check")
    check.epilog = "Exits with 0, with 1 if there is an error, or with 2 if it could not check."
    check.add_argument("paths", nargs="*", metavar="PATH", help="only these files and folders")
    check.add_argument("--base", metavar="REF", help="compare with the merge base with REF, instead of HEAD")
    check.add_argument("--staged", action="store_true", help="check what is staged, instead of what is on disk")
    check.add_argument("--new", action="store_true", help="leave out findings that the base has too")
    check.add_argument("--strict", action="store_true", help="exit with 1 on a warning too")
    check.add_argument("--format", choices=("text", "json", "github", "sarif"), default="text")

    add("list", "list the decisions and failures", "entries", common)
    add("show", "print one entry as it is written", "entries", common).add_argument("id", metavar="ID")
    why = add("why", "list the entries that are linked to a place", "entries", common)
    why.add_argument("place", metavar="PATH[:LINE]")

    record = add("record", "write a decision, a failure or a task note", "record", common)
    record.add_argument("kind", choices=_KINDS, metavar="KIND", help=", ".join(_KINDS))
    record.add_argument("text", metavar="TEXT", help="the title; what follows a blank line is the reason")
    record.add_argument("--files", action="append", default=[], metavar="PATH", help="what it governs; repeatable")
    record.add_argument("--field", action="append", default=[], metavar="'LABEL: VALUE'", help="a further field")
    record.add_argument("--pin", action="store_true", help="keep it in every brief")
    record.add_argument("--private", action="store_true", help="keep it on this machine, and from agents")

    memory_commands.add_commands(lambda name, summary: add(name, summary, "memory", common))
    add("doctor", "say what Chesterton sees, and which rules cannot run", "doctor", common)
    for name, summary in _ELSEWHERE.items():
        commands.add_parser(name, help=summary)
    for command in commands.choices.values():
        command.allow_abbrev = False
    return parser
