"""The nine tools. Their docstrings are what a model reads, so each says when to call it."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field

from chesterton.agents.policy import is_refused
from chesterton.analysis.analysis import Analysis
from chesterton.app import recording
from chesterton.app.check import check
from chesterton.app.drafting import make_draft
from chesterton.app.judge import judge_edit
from chesterton.app.memory import bridge, consolidate
from chesterton.app.memory.checkpoint import checkpoint, checkpoint_json
from chesterton.app.memory.notes import note_json, record_note
from chesterton.app.memory.recall import hits_json, recall
from chesterton.app.memory.recover import recover
from chesterton.app.memory.verify import marks_json, verify
from chesterton.app.privacy import for_agents, shares_private
from chesterton.app.report import JSON_VERSION, entry_json, finding_json
from chesterton.app.why import why
from chesterton.model.errors import UserError
from chesterton.model.limits import MAX_CONTEXT_BYTES, MAX_TOOL_ITEMS
from chesterton.project.project import Project
from chesterton.records.note_labels import field_named

Json = dict[str, Any]
Kind = Literal["decision", "failure", "goal", "fact", "excluded", "criterion", "progress", "next"]
Paths = Annotated[tuple[str, ...], Field(description="Absolute, or relative to the project's root")]
_SOURCE = "agent (MCP)"


class Tools:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def record(
        self,
        kind: Kind,
        text: Annotated[str, Field(description="One sentence, in the user's words where you can")],
        reason: Annotated[str, Field(description="Why: a decision's context, or a failure's lesson")] = "",
        files: Annotated[tuple[str, ...], Field(description="What it is about: paths, globs or path::symbol")] = (),
        fields: Annotated[
            dict[str, str] | None,
            Field(description='Such as {"Forbid import": "yaml", "Supersedes": "DEC-0003", "Until": "2030-01-31"}'),
        ] = None,
        pinned: Annotated[bool, Field(description="Keep it in every brief")] = False,
        private: Annotated[bool, Field(description="Keep it out of git. Agents cannot read it back")] = False,
    ) -> Json:
        """Saves something that must outlive your context. Call it at once when the user states the goal, confirms a
        fact, rules out an approach (`excluded`) or says what counts as done (`criterion`); when a lasting choice is
        made (`decision`); when an attempt fails for a reason worth keeping (`failure`); and for `progress` and the
        `next` step. A decision that supersedes another is saved as proposed, for a person to accept."""
        with Project.open(self._folder) as project:
            items = [_item(project, file) for file in files]
            labelled, warning = list((fields or {}).items()), ""
            if kind == "decision" or kind == "failure":
                draft = make_draft(
                    kind,
                    text,
                    source=_SOURCE,
                    reason=reason,
                    files=items,
                    fields=labelled,
                    pinned=pinned,
                    private=private,
                    by_agent=True,
                )
                entry, analysis, warning = recording.record(project, draft)
                written = entry_json(analysis, entry)
            elif any(field_named(label) == "source" for label, _ in labelled):
                raise UserError("`Source` is filled in for you, and says who wrote the note. Nothing was recorded")
            else:
                words = f"{text} ({reason})" if reason and text.strip() else text
                entry = record_note(
                    project, kind, words, source=_SOURCE, files=items, pinned=pinned, private=private, fields=labelled
                )
                written = note_json(project, entry)
            if not for_agents(project, [entry]):
                written |= {"title": "(private)", "text": ""}
            return {"version": JSON_VERSION, "entries": [written]} | ({"warning": warning} if warning else {})

    def recall(self, query: str, limit: Annotated[int, Field(ge=1, le=MAX_TOOL_ITEMS)] = 10) -> Json:
        """Searches decisions, failures, task notes and checkpoints, in English or Chinese, and returns their own words
        with source and date. Call it before you propose a design, add a dependency or try again what may have failed
        before, and whenever the user refers to something that you no longer see."""
        with Project.open(self._folder) as project:
            return hits_json(recall(project, query, limit=limit, for_agent=True))

    def recover(
        self, paths: Paths = (), budget: Annotated[int, Field(description="In bytes")] = MAX_CONTEXT_BYTES
    ) -> str:
        """Returns the brief: goal, confirmed facts, excluded approaches, next step, latest failures, the user's own
        words and the decisions on `paths`. Call it first in a session and after your context was compacted, unless the
        brief is already before you."""
        with Project.open(self._folder) as project:
            return recover(project, paths=_inside(project, paths), budget=budget).text

    def checkpoint(
        self,
        messages: Annotated[tuple[str, ...], Field(description="The user's instructions, word for word")] = (),
        failures: Annotated[tuple[str, ...], Field(description="Each as `action: error`")] = (),
        files: Paths = (),
        conclusions: Annotated[tuple[str, ...], Field(description="Also written to session-archive.md")] = (),
        questions: Annotated[tuple[str, ...], Field(description="Still open. Also written there")] = (),
        resolved: Annotated[tuple[str, ...], Field(description="Earlier questions or failures, now settled")] = (),
    ) -> Json:
        """Saves the state of the work to disk, merged with the checkpoint before it. Call it when you finish a task,
        before a hand-over or a long detour, and when your context is nearly full."""
        with Project.open(self._folder) as project:
            saved = checkpoint(
                project,
                source=_SOURCE,
                messages=messages,
                failures=failures,
                files=_inside(project, files),
                conclusions=conclusions,
                questions=questions,
                resolved=resolved,
            )
            return checkpoint_json(saved)

    def verify(
        self,
        goal: Annotated[str | list[str], Field(description="What is the goal?")] = "",
        constraints: Annotated[str | list[str], Field(description="What must not change, and what is ruled out?")] = "",
        next: Annotated[str | list[str], Field(description="What is the next step?")] = "",
        paths: Paths = (),
    ) -> Json:
        """Marks your answers against the records as right, missing or wrong. Call it after a compaction, before you
        edit again, answering from memory. If an answer is not right, call `recover`."""
        with Project.open(self._folder) as project:
            answers = {"goal": goal, "constraints": constraints, "next": next}
            return marks_json(verify(project, answers, paths=_inside(project, paths)))

    def why(self, path: str, line: Annotated[int | None, Field(ge=1)] = None) -> Json:
        """Returns the decisions, failures and notes linked to a file or one line of it, most specific first. Call it
        before you change, simplify or delete code that looks odd or that you did not write."""
        with Project.open(self._folder) as project:
            if place := re.fullmatch(r"(.+):([1-9]\d{0,8})", path):
                path, line = place[1], int(place[2])
            (relative,) = _inside(project, [path])
            analysis = Analysis(project.snapshot())
            linked = [link.entry for link in why(analysis, relative, line)]
            shown = for_agents(project, linked)
            hidden = [entry.id for entry in linked if entry not in shown]
            result = _listed("entries", [entry_json(analysis, entry) for entry in shown])
            return result | ({"private": hidden} if hidden else {})

    def check(
        self,
        path: Annotated[str, Field(description="One file or folder")] = "",
        content: Annotated[
            str | None, Field(description="The whole proposed text of `path`. It is not written")
        ] = None,
        paths: Paths = (),
        contents: Annotated[
            dict[str, str | None] | None,
            Field(description="Proposed texts of several files, by path; null deletes one"),
        ] = None,
        base: Annotated[str | None, Field(description="A git ref to compare with, in place of HEAD")] = None,
    ) -> Json:
        """Checks files, or the whole project, against the recorded decisions. Call it with `content` before a risky
        edit, and without it after changes through the shell and before you say that you are done. `refused` is true if
        there is an error, a weakened decision or a concession that only a person may make."""
        paths, proposed = (*paths, path) if path else paths, dict(contents or {})
        if content is not None:
            if len(paths) != 1:
                raise UserError("`content` needs one `path`. For several files, give `contents`")
            # The findings that it causes in other files count too.
            proposed[paths[0]], paths = content, ()
        with Project.open(self._folder) as project:
            texts = {
                _inside(project, [file])[0]: None if text is None else text.encode(errors="replace")
                for file, text in proposed.items()
            }
            analysis, findings, notices = check(project, paths=_inside(project, paths), base=base, texts=texts)
            concessions: list[str] = []
            if texts:
                verdict = judge_edit(project, texts)
                concessions, added = verdict.concessions, {finding.fingerprint for finding in verdict.findings}
                findings = [f for f in findings if paths or f.path in texts or f.fingerprint in added]
            for_agent = not shares_private(project)
            result = _listed("findings", [finding_json(analysis, one, for_agent=for_agent) for one in findings])
            refused = bool(concessions) or any(map(is_refused, findings))
            return result | {"refused": refused, "concessions": concessions, "notices": notices}

    def consolidate(
        self, apply: bool = False, restore: Annotated[str, Field(description="The id of an archived record")] = ""
    ) -> Json:
        """Lists the records that are expired, finished, repeated or long unused, and with `apply` moves them to an
        archive. Call it when a task is done or the brief leaves much out. List first; apply if the user agrees."""
        if apply and restore:
            raise UserError("give `apply` or `restore`, not both. Nothing was changed")
        with Project.open(self._folder) as project:
            if restore:
                return consolidate.consolidation_json(consolidate.restore(project, restore, for_agent=True))
            return consolidate.consolidation_json(consolidate.consolidate(project, apply=apply, for_agent=True))

    def bridge(self, direction: Literal["import", "export"], path: str = "AGENTS.md") -> Json:
        """`import` takes an existing notes or hand-over file in as task notes. `export` writes the brief into a marked
        block of AGENTS.md or the like, and leaves the rest of the file alone. Call it when the user has notes from
        another tool, or hands the work to an agent that has no hooks."""
        with Project.open(self._folder) as project:
            (relative,) = _inside(project, [path])
            if direction == "export":
                return {"version": JSON_VERSION, "path": relative, "changed": bridge.export(project, relative)}
            notes = for_agents(project, bridge.take_in(project, relative, source=relative))
            return _listed("entries", [note_json(project, note) for note in notes])


def _listed(key: str, items: list[Json]) -> Json:
    left_out = len(items) - MAX_TOOL_ITEMS
    return {"version": JSON_VERSION, key: items[:MAX_TOOL_ITEMS]} | ({"left_out": left_out} if left_out > 0 else {})


def _inside(project: Project, paths: Sequence[str]) -> list[str]:
    inside = []
    for path in paths:
        relative = None if "\0" in path else project.relative(Path(path.replace("\\", "/")))
        if relative is None:
            raise UserError(f"{path} is outside the project at {project.root}")
        inside.append(relative)
    return inside


def _item(project: Project, written: str) -> str:
    """Only an absolute path is rewritten, so that globs and folders stay as they were given."""
    path, separator, symbol = written.partition("::")
    return _inside(project, [path])[0] + separator + symbol if Path(path).is_absolute() else written
