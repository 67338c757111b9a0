"""Benchmarks of commands that run once: `check` and the pre-edit hook."""

import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.measure import AST_GREP, CHESTERTON, PYTHON, Failed, Options, Row, assert_same, compared, medians, run
from benchmarks.trees import (
    DJANGO,
    HOME_ASSISTANT,
    TEN_RULES,
    commit_rules,
    copies_tree,
    drop_cache,
    many_decisions,
    wheel_tree,
)

_CHECK = (CHESTERTON, "check", "--format", "json")
_SCAN = (AST_GREP, "scan", "--json=compact")


def django(options: Options) -> Iterator[Row]:
    return scan(wheel_tree(options.folder, DJANGO), "Django", options)


def home_assistant(options: Options) -> Iterator[Row]:
    return scan(wheel_tree(options.folder, HOME_ASSISTANT), "Home Assistant", options, (0.6, 0.2))


def scan(root: Path, name: str, options: Options, limits: tuple[float | None, ...] = (None, None)) -> Iterator[Row]:
    commit_rules(root, TEN_RULES)
    expected = set(map(_their_place, json.loads(run(_SCAN, root, options).output)))

    def check(*, cold: bool) -> float:
        if cold:
            drop_cache(root)
        seconds, output = run(_CHECK, root, options)
        assert_same(set(map(_our_place, json.loads(output)["findings"])), expected)
        return seconds

    cold, warm, peer = medians(
        options.runs, partial(check, cold=True), partial(check, cold=False), lambda: run(_SCAN, root, options).seconds
    )
    yield compared(f"`check` on {name}, no cache ({len(expected)} matches)", cold, peer, "`ast-grep scan`", limits[0])
    yield compared(f"`check` on {name}, warm", warm, peer, "`ast-grep scan`", limits[1])


def _our_place(finding: dict) -> object:
    return tuple(finding[key] for key in ("entry", "path", "line", "column", "end_line", "end_column"))


def _their_place(match: dict) -> object:
    edges = (match["range"][edge][key] + 1 for edge in ("start", "end") for key in ("line", "column"))
    return (match["ruleId"], match["file"], *edges)


def hook(options: Options) -> Iterator[Row]:
    root = wheel_tree(options.folder, DJANGO)
    commit_rules(root, TEN_RULES)
    run(_CHECK, root, options)
    edits = iter(range(1000))

    def deny() -> float:
        """Each edit is new, so the answer cannot come from the cache."""
        line = "        clone = self._chain()\n        clone.query.set_empty()\n"
        change = {"old_string": line, "new_string": f"{line}        print(clone, {next(edits)})\n"}
        event = {
            "hook_event_name": "PreToolUse",
            "session_id": "benchmark",
            "cwd": str(root),
            "tool_name": "Edit",
            "tool_input": {"file_path": str(root / "django/db/models/query.py"), **change},
        }
        seconds, output = run((CHESTERTON, "hook", "--agent", "claude"), root, options, json.dumps(event).encode())
        if json.loads(output or b"{}").get("hookSpecificOutput", {}).get("permissionDecision") != "deny":
            raise Failed(f"the hook did not deny the edit: {output!r}")
        return seconds

    ours, bare = medians(6 * options.runs, deny, lambda: run((PYTHON, "-c", "pass"), root, options).seconds)
    yield compared("A warm hook denies an edit to Django's `query.py`", ours, bare, "`python -c pass`", 12)


def scale(options: Options) -> Iterator[Row]:
    def cold_check(root: Path) -> float:
        drop_cache(root)
        return run(_CHECK, root, options).seconds

    one, ten = (copies_tree(options.folder, wheel_tree(options.folder, DJANGO), count) for count in (1, 10))
    for root in (one, ten):
        commit_rules(root, TEN_RULES)
    small, large = medians(options.runs, partial(cold_check, one), partial(cold_check, ten))
    yield compared("`check` on ten copies of Django's Python files, no cache", large, small, "one copy", 12)

    root, times = wheel_tree(options.folder, HOME_ASSISTANT), []
    for count in (100, 1000):
        commit_rules(root, many_decisions(root, count))
        times += medians(options.runs, partial(cold_check, root))
    yield compared("`check` on Home Assistant with 1,000 decisions, no cache", times[1], times[0], "100 decisions", 12)
