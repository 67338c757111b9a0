"""The grammar of the memory's commands. Their work is in `cli.memory`, which is loaded only when one of them runs."""

from argparse import ArgumentParser
from collections.abc import Callable


def _language(written: str) -> str:
    """`zh-CN` and `en_US` are `zh` and `en`."""
    return written.lower().replace("_", "-").partition("-")[0]


def add_commands(add: Callable[[str, str], ArgumentParser]) -> None:
    def repeated(command: ArgumentParser, flag: str, dest: str, metavar: str, help: str) -> None:
        command.add_argument(flag, dest=dest, action="extend", nargs="+", default=[], metavar=metavar, help=help)

    init = add("init", "write the boot files, logs and task notes that are missing")
    init.add_argument("--language", type=_language, choices=("en", "zh"), help="of the templates")

    recover = add("recover", "print the brief that an agent reads after its context was compacted")
    repeated(recover, "--for", "paths", "PATH", "a file or folder that is in play")
    recover.add_argument("--budget", type=int, default=8000, metavar="BYTES", help="its largest size (default: 8000)")
    recover.add_argument("--session", default="", metavar="ID", help="whose messages to show (default: the latest's)")

    checkpoint = add("checkpoint", "save what a summary would lose")
    checkpoint.epilog = "Given nothing, it takes a JSON object from standard input, if one is waiting there."
    checkpoint.add_argument("texts", nargs="*", metavar="TEXT", help="the same as --conclusion")
    repeated(checkpoint, "--message", "messages", "TEXT", "what the user said, in their own words")
    repeated(checkpoint, "--failure", "failures", "TEXT", "an action that failed, with its error")
    repeated(checkpoint, "--files", "files", "PATH", "files in play, the most recent last")
    repeated(checkpoint, "--conclusion", "conclusions", "TEXT", "what was found out; also put in session-archive.md")
    repeated(checkpoint, "--question", "questions", "TEXT", "what is still open; also put in session-archive.md")
    repeated(checkpoint, "--resolve", "resolved", "WORDS", "end the question, failure or conclusion with these words")
    checkpoint.add_argument("--session", default="", metavar="ID", help="the conversation that it belongs to")

    verify = add("verify", "mark answers about the goal, the constraints and the next step against the records")
    verify.epilog = "Exits with 0 if all three answers are right, with 1 if not, or with 2 if it could not mark them."
    verify.add_argument(
        "answers",
        nargs="?",
        default="",
        metavar="ANSWERS",
        help='{"goal": …, "constraints": …, "next": …}, or a file that holds it (default: standard input)',
    )
    for question in ("goal", "constraints", "next"):
        verify.add_argument(f"--{question}", metavar="TEXT", help="one answer, in place of ANSWERS")
    repeated(verify, "--for", "paths", "PATH", "a file or folder that is in play")

    recall = add("recall", "search records, notes and checkpoints")
    recall.add_argument("query", nargs="+", metavar="QUERY", help="words or a question, in English or Chinese")
    recall.add_argument("--limit", type=int, default=10, metavar="N", help="the most results (default: 10)")
    recall.add_argument("--public", action="store_true", help="leave out private records, as for an agent")

    consolidate = add("consolidate", "list what is expired, finished, repeated or long unused")
    action = consolidate.add_mutually_exclusive_group()
    action.add_argument("--apply", action="store_true", help="move it to the archives")
    action.add_argument("--restore", metavar="ID", help="move one record back from its archive")
    consolidate.add_argument("--public", action="store_true", help="leave out private records, as for an agent")
