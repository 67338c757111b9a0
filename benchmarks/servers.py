"""Benchmarks of the language server: the delay after a keystroke, and memory. They read Linux's /proc."""

import json
import re
import statistics
import time
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path

from benchmarks.client import Editor
from benchmarks.measure import AST_GREP, CHESTERTON, Failed, Options, Row, assert_same, compared, duration, run
from benchmarks.trees import DJANGO, HOME_ASSISTANT, TEN_RULES, commit_rules, function_names, many_decisions, wheel_tree

_QUERY = "django/db/models/query.py"
_TYPED = {
    "    def __repr__(self):": 'print("rows", len(self._result_cache))',
    "    def count(self):": "total = sum(1 for row in self if row.pk)",
    "    def exists(self):": "time.sleep(0.1)  # Give the replica time.",
    "    def reverse(self):": 'order = eval(self.query.order_by[0] or "1")',
}


def keystroke(options: Options) -> Iterator[Row]:
    root = wheel_tree(options.folder, DJANGO)
    ours, theirs = _type_into_both(root, TEN_RULES, options)
    work, peer = "Keystroke to diagnostics in Django's `query.py`", "`ast-grep lsp`"
    yield compared(f"{work}, median", statistics.median(ours), statistics.median(theirs), peer, 1)
    yield compared(
        "The same, 95th percentile", *(statistics.quantiles(times, n=20)[-1] for times in (ours, theirs)), peer
    )
    methods = function_names(root / _QUERY, indent="    ", after="\nclass QuerySet(")[:20]
    symbols = ", ".join(f"`{_QUERY}::QuerySet.{name}`" for name in methods)
    ours, theirs = _type_into_both(root, f"{TEN_RULES}## DEC-0011: Keep the API\n- Protect: {symbols}\n", options)
    yield compared("The same with 20 protected symbols, median", *map(statistics.median, (ours, theirs)), peer)


def _type_into_both(root: Path, log: str, options: Options) -> list[list[float]]:
    """Types four lines, one character at a time. At the end of each line the servers must agree."""
    commit_rules(root, log)
    with ExitStack() as stack:
        ours = stack.enter_context(Editor((CHESTERTON, "serve"), root))
        lines = ours.open(_QUERY)
        _wait_for_scan(ours, _flagged_files(root, options))
        theirs = stack.enter_context(Editor((AST_GREP, "lsp"), root))
        theirs.open(_QUERY)
        theirs.wait(lambda: theirs.uri(_QUERY) in theirs.diagnostics)
        times: dict[Editor, list[float]] = {ours: [], theirs: []}
        for head, typed in _TYPED.items():
            line = lines.index(head) + 1
            for editor in times:
                editor.edit(_QUERY, line - 1, len(head), len(head), "\n        ")
            for column, character in enumerate(typed, 8):
                for editor, delays in times.items():
                    start = _clock(editor, options)
                    editor.edit(_QUERY, line, column, column, character)
                    delays.append(_clock(editor, options) - start)
            assert_same(_errors(ours), _errors(theirs))
        if len(_errors(ours)) != 3:
            raise Failed("the three forbidden calls that were typed are not all reported")
    return list(times.values())


def memory(options: Options) -> Iterator[Row]:
    root = wheel_tree(options.folder, HOME_ASSISTANT)
    commit_rules(root, TEN_RULES)
    flagged = _flagged_files(root, options)
    log = many_decisions(root, 1000)
    commit_rules(root, log)
    paths = re.findall(r"Protect: `(.*)::", log)[:10]
    with Editor((CHESTERTON, "serve"), root) as editor:
        lines, start = editor.open(paths[0]), time.perf_counter()
        line = next(number for number, text in enumerate(lines) if text.startswith(("def ", "async def ")))
        place = {"textDocument": {"uri": editor.uri(paths[0])}, "position": {"line": line, "character": 12}}
        hover = editor.request("textDocument/hover", place)
        answered, was_scanning = time.perf_counter() - start, not _has_scanned(editor, flagged)
        _wait_for_scan(editor, flagged)
        scanned = time.perf_counter() - start
        for path in paths[1:]:
            editor.open(path)
        for path in paths:
            editor.edit(path, 0, 0, 0, "print(00000)\n")
        sizes = []
        for number in range(options.edits):
            editor.edit(paths[number % len(paths)], 0, 6, 11, str(10_000 + number % 90_000))
            if number + 1 in (options.edits // 10, options.edits):
                sizes.append(_megabytes(editor, "VmRSS"))
        peak = _megabytes(editor, "VmHWM")
    early, late = sizes
    yield Row("The server on Home Assistant with 1,000 decisions, peak", f"{peak:.0f} MB", "", "", "300 MB", peak < 300)
    tenth, ratio = f"{early:.0f} MB, after {options.edits // 10:,}", late / early
    yield Row(
        f"Its memory after {options.edits:,} edits", f"{late:.0f} MB", tenth, f"{ratio:.2f}x", "1.05x", ratio <= 1.05
    )
    scan, in_time = f"{duration(scanned)}, the first scan", was_scanning and "DEC-" in json.dumps(hover)
    yield Row("Its first hover, from start-up", duration(answered), scan, "", "during the scan", in_time)


def _flagged_files(root: Path, options: Options) -> set[str]:
    return {match["file"] for match in json.loads(run((AST_GREP, "scan", "--json=compact"), root, options).output)}


def _has_scanned(editor: Editor, flagged: set[str]) -> bool:
    return all(editor.uri(path) in editor.diagnostics for path in flagged)


def _wait_for_scan(editor: Editor, flagged: set[str]) -> None:
    editor.wait(lambda: _has_scanned(editor, flagged))


def _errors(editor: Editor) -> set[object]:
    published = editor.diagnostics[editor.uri(_QUERY)]["diagnostics"]
    return {json.dumps(one["range"], sort_keys=True) for one in published if one["severity"] == 1}


def _clock(editor: Editor, options: Options) -> float:
    if not options.cpu:
        return time.perf_counter()
    # Linux's id for the processor-time clock of another process, as clock_getcpuclockid makes it.
    return time.clock_gettime(~editor.process.pid << 3 | 2)


def _megabytes(editor: Editor, field: str) -> float:
    """With the processes that the server has running."""
    pids, kibibytes = [str(editor.process.pid)], 0
    for pid in pids:
        with suppress(OSError):
            pids += (child for file in Path("/proc", pid).glob("task/*/children") for child in file.read_text().split())
            kibibytes += sum(map(int, re.findall(rf"{field}:\s*(\d+)", Path("/proc", pid, "status").read_text())))
    return kibibytes * 1024 / 1e6
