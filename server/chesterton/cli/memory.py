"""`init`, `recover`, `checkpoint`, `verify`, `recall` and `consolidate`."""

from argparse import Namespace
from collections.abc import Iterable

from chesterton.app.memory.checkpoint import checkpoint, checkpoint_json
from chesterton.app.memory.consolidate import consolidate, consolidation_json, restore
from chesterton.app.memory.init import init
from chesterton.app.memory.recall import hits_json, recall
from chesterton.app.memory.recover import brief_json, recover
from chesterton.app.memory.verify import marks_json, verify
from chesterton.app.report import JSON_VERSION
from chesterton.cli.memory_input import checkpoint_parts, given_answers
from chesterton.cli.output import print_json
from chesterton.cli.places import in_project, project_for
from chesterton.cli.terminal import counted, harmless, paint, say
from chesterton.model.text import shorten

_SOURCE = "command line"
_LINES_OF_A_HIT = 12


def _report(arguments: Namespace, value: object, lines: Iterable[str]) -> None:
    if arguments.format == "json":
        print_json(value)
    else:
        for line in lines:
            print(line)


def run_init(arguments: Namespace) -> int:
    with project_for() as project:
        created = init(project, arguments.language or "")
    lines = [f"Created {harmless(path)}" for path in created] or ["Nothing is missing."]
    _report(arguments, {"version": JSON_VERSION, "created": created}, lines)
    return 0


def run_recover(arguments: Namespace) -> int:
    with project_for() as project:
        paths = [in_project(project, typed) for typed in arguments.paths]
        brief = recover(project, paths=paths, budget=arguments.budget, session=arguments.session)
    _report(arguments, brief_json(brief), [brief.text.removesuffix("\n")])
    return 0


def run_checkpoint(arguments: Namespace) -> int:
    texts = checkpoint_parts(arguments)
    with project_for() as project:
        files = [in_project(project, typed) for typed in texts.pop("files")]
        made = checkpoint(project, source=_SOURCE, session=arguments.session, files=files, local_only=False, **texts)
    _report(arguments, checkpoint_json(made), [f"Saved {made.id}{made.parent and f', after {made.parent}'}."])
    return 0


def run_verify(arguments: Namespace) -> int:
    answers = given_answers(arguments)
    with project_for() as project:
        marked = marks_json(verify(project, answers, paths=[in_project(project, typed) for typed in arguments.paths]))
    lines = []
    for question, answer in marked["answers"].items():
        lines.append(f"{question}: {answer['mark']}")
        lines += [f"  no record holds: {', '.join(answer['unknown'])}"] if answer["unknown"] else []
        lines += [f"  not mentioned: {record['id']} {record['title']}" for record in answer["missed"]]
        lines += [] if answer["recorded"] else ["  nothing is recorded to compare it with"]
    _report(arguments, marked, map(harmless, lines))
    return 0 if marked["passed"] else 1


def run_recall(arguments: Namespace) -> int:
    with project_for() as project:
        hits = recall(project, " ".join(arguments.query), limit=arguments.limit, for_agent=arguments.public)
    lines = []
    for hit in hits:
        status = "" if hit.status == "active" else hit.status
        repeats = f"in {hit.repeats} checkpoints" if hit.repeats > 1 else ""
        about = ", ".join(filter(None, (hit.kind, status, hit.date, hit.source, repeats, f"{hit.path}:{hit.line}")))
        text = [line for line in hit.text.splitlines() if line.strip()]
        lines += [f"{paint(harmless(hit.id), 'bold')}  {paint(harmless(about), 'dim')}"]
        lines += [f"  | {harmless(line)}" for line in text[:_LINES_OF_A_HIT]]
        lines += [f"  | … {counted(len(text) - _LINES_OF_A_HIT, 'more line')}", ""] if text[_LINES_OF_A_HIT:] else [""]
    _report(arguments, hits_json(hits), lines[:-1])
    say("" if hits else "No record has any of these words.")
    return 0


def run_consolidate(arguments: Namespace) -> int:
    with project_for() as project:
        if arguments.restore is not None:
            done = restore(project, arguments.restore, for_agent=arguments.public)
        else:
            done = consolidate(project, apply=arguments.apply, for_agent=arguments.public)
    lines = [
        f"{move.why:9}{move.id}  {shorten(move.title)}  ({f'to {move.to}' if move.to else f'must stay in {move.path}'})"
        for move in done.moves
    ]
    count = counted(sum(1 for move in done.moves if move.to), "record")
    summary = f"Moved {count}." if done.applied else f"`--apply` would move {count}."
    _report(arguments, consolidation_json(done), map(harmless, [*lines, summary if lines else "Nothing to put away."]))
    return 0
