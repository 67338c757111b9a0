"""Each thing that the brief can show, at each length. Shorter forms leave words out and never change one."""

import re
from collections.abc import Iterable

from chesterton.memory.boot import BootFile
from chesterton.memory.budget import CUT, Form, size, trimmed
from chesterton.model.entry import Entry
from chesterton.records.notes import is_done

LINE, PARAGRAPH, PAGE = 140, 420, 2400
"""Widths in bytes."""
# What binds the reader comes before what explains it.
_TELLING = ("constraints", "lesson", "decision", "result", "tried", "reason", "context")
_CONTROLS = re.compile("\x1b\\[[0-9;]*[A-Za-z]|[\0-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff]")
"""Colour codes in a command's output, and whatever else would drive a terminal."""


def _item(text: str) -> str:
    """Later lines are indented, so that no quoted line can pass for a heading or an item of the brief."""
    lines = (_CONTROLS.sub("", line).rstrip() for line in text.splitlines())
    first, *rest = [line for line in lines if line] or [""]
    return f"- {first}\n" + "".join(f"    {line}\n" for line in rest)


def _ascending(forms: Iterable[Form]) -> tuple[Form, ...]:
    """Drops each form that is no shorter than a later one, since the later one says more."""
    kept: list[Form] = []
    for form in reversed(list(forms)):
        if not kept or size(form.text) < size(kept[-1].text):
            kept.append(form)
    return tuple(reversed(kept))


def of_text(text: str, label: str = "") -> tuple[Form, ...]:
    whole = _item(label + text)[:-1]
    cuts = (trimmed(whole, width - 1) for width in (LINE, PARAGRAPH, PAGE))
    return _ascending(Form("full" if cut == whole else "partial", cut + "\n") for cut in cuts)


def of_note(note: Entry) -> tuple[Form, ...]:
    files = ", ".join(target.path for target in note.files)
    heading = note.field("heading")
    words = (f"{heading.value}: " if heading else "") + note.title + (f" ({files})" if files else "")
    return of_text(words, f"{'[x] ' if is_done(note) else ''}{note.id} ")


def of_entry(entry: Entry) -> tuple[Form, ...]:
    name = f"{entry.id}{'' if entry.status == 'active' else f' ({entry.status})'} {entry.title}".strip()
    title = trimmed(_item(" ".join(name.split()))[:-1], 2 * LINE)
    forms = [Form("title", title.removesuffix(CUT) + CUT + "\n")]
    ranked = [field for key in _TELLING for field in entry.fields if field.key == key]
    rules = [field for field in entry.fields if field.key in {rule.kind for rule in entry.rules}]
    said = [f"{field.label}: {field.value}" for field in [*ranked[:1], *rules, *ranked[1:]]]
    body = entry.text.partition("\n")[2]
    if gist := " ".join(" ".join(said or [body or entry.reason]).split()):
        partial = trimmed(f"{title}\n    {gist}", PARAGRAPH - size(CUT) - 1).removesuffix(CUT)
        forms.append(Form("partial", partial + CUT + "\n"))
    # A list item or a table row says more on its first line than its title does.
    whole = _item(f"{name}\n{body if entry.text.lstrip().startswith('#') else entry.text}")
    if size(whole) <= PAGE:
        forms.append(Form("full", whole))
    return _ascending(forms)


def of_boot_file(file: BootFile) -> tuple[Form, ...]:
    whole = _item(f"{file.path}\n{file.text}")[:-1]
    cuts = [
        trimmed(whole, width - 1) for width in (PARAGRAPH, *range(2 * PARAGRAPH, min(size(whole), 8 * PAGE), PARAGRAPH))
    ]
    partials = [Form("partial", cut + "\n") for cut in cuts]
    return _ascending([Form("title", f"- {file.path}{CUT}\n"), *partials, Form("full", whole + "\n")])
