"""Ticking off a task in the task notes suggests a checkpoint."""

import re
from collections.abc import Callable

from chesterton.lsp.client import Client
from chesterton.model.text import normalise, shorten

# A box passes through `[]` or `[x ]` while it is being ticked.
_TASK = re.compile(r"(?m)^[ \t]*(?:[-*+]|\d+[.)、])[ \t]*[\[［【]([^\]］】\n]{0,2})[\]］】][ \t]*(\S.*)")
_TICKS = ("x", "X", "✓", "✔", "√")


def newly_ticked(before: bytes, after: bytes) -> list[str]:
    """A line that arrives with its tick, pasted or typed, is no task that was just finished."""
    old, new = (_TASK.findall(normalise(raw).decode()) for raw in (before, after))
    was_open = {task for box, task in old if box not in _TICKS} - {task for box, task in new if box not in _TICKS}
    return [task.strip() for box, task in new if box in _TICKS and task in was_open]


def suggest_checkpoint(client: Client, before: bytes, after: bytes, write: Callable[[str], object]) -> None:
    """`write` takes the conclusion, if the user agrees."""
    if tasks := newly_ticked(before, after):
        done = f"“{shorten(tasks[0], 80)}” is done"
        if client.can.asks:
            client.ask(f"{done}. Write a checkpoint?", ["Checkpoint"], lambda _: write(f"Done: {'; '.join(tasks)}"))
        else:
            client.tell(f"{done}. This is a good moment for a checkpoint: run `chesterton checkpoint`.")
