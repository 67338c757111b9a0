"""Small logs in every shape that the reader knows, and a short way to read one."""

from textwrap import dedent

from chesterton.records.reader import read_log


def read(text, path="DECISION_LOG.md"):
    return read_log(path, text.encode() if isinstance(text, str) else text, kind_of(path))


def kind_of(path):
    return "failure" if path in ("FAILURES.md", "LESSONS.md") else "decision"


def entry_with(fields):
    """The one entry of a log that has no problems."""
    log = read(f"## DEC-0001: Title of it\n{dedent(fields)}\n")
    assert not log.problems
    (entry,) = log.entries
    return entry


D, F = "DECISION_LOG.md", "FAILURES.md"

# Each log holds an entry titled "Keep TOML" and then one titled "Never retry", with these ids.
SHAPES = {
    "standard": (
        D,
        "# Decisions\n\n## DEC-0001: Keep TOML\n- Status: active\n- Context: Old sites.\n\n"
        "## DEC-0002: Never retry\n- Status: active\n- Context: Limits.\n",
        ["DEC-0001", "DEC-0002"],
    ),
    "chinese labels": (
        D,
        "# 决策日志\n\n## DEC-01：Keep TOML\n- **状态**：已生效\n- **背景**：旧站点。\n\n## DEC-02：Never retry\n"
        "- **背景**：限流。\n",
        ["DEC-01", "DEC-02"],
    ),
    "prose under ids": (D, "# ADR-7 Keep TOML\n\nOld sites.\n\n# ADR-8 Never retry\n\nLimits.", ["ADR-7", "ADR-8"]),
    "newest first": (D, "## [D-9] Keep TOML\nOld.\n\n---\n\n## [D-8] Never retry\nLimits.\n", ["D-9", "D-8"]),
    "own prefix": (D, "## OPS-1 Keep TOML\nOld.\n\n## OPS-2 Never retry\nLimits.\n", ["OPS-1", "OPS-2"]),
    "spaced ids": (D, "## ADR 3: Keep TOML\nOld.\n\n## ADR 4: Never retry\nLimits.\n", ["ADR-3", "ADR-4"]),
    "dotted ids": (D, "**CI.1 — Keep TOML.** Old.\n\n**CI.2 — Never retry.** Limits.\n", ["CI.1", "CI.2"]),
    "ids in comments": (
        D,
        "<!-- DECISION-TOML -->\n## Keep TOML\nOld.\n\n<!-- DECISION-NO-RETRY -->\n## Never retry\nLimits.\n",
        ["DECISION-TOML", "DECISION-NO-RETRY"],
    ),
    "numbered comments, newest first": (
        D,
        "<!-- DEC-2 -->\n## Keep TOML\nDate: 2026-02-06\n\n<!-- DEC-1 -->\n## Never retry\nDate: 2026-01-05\n",
        ["DEC-2", "DEC-1"],
    ),
    "cyrillic ids": (D, "## Р-01. Keep TOML\nOld.\n\n## Р-02. Never retry\nLimits.\n", ["Р-01", "Р-02"]),
    "a numbered page": (
        D,
        "# 03. Log\n\n## Keep TOML\nOld.\n\n## Never retry\nLimits.\n",
        ["keep-toml", "never-retry"],
    ),
    "one recurring field": (
        D,
        "# Log\n\n## Decision\n\nKeep TOML\n\n## Decision\n\nNever retry\n",
        ["keep-toml", "never-retry"],
    ),
    "date groups": (
        D,
        "# Log\n\n## 2026-01-05\n\n### D1 — Keep TOML\nOld.\n\n## 2026-02-06\n\n### D2 — Never retry\nLimits.\n",
        ["D1", "D2"],
    ),
    "numbers": (D, "# Log\n\n## Purpose\nWhy.\n\n## 1. Keep TOML\nOld.\n\n## 2. Never retry\nLimits.\n", ["1", "2"]),
    "decision numbers": (D, "## Decision #1: Keep TOML\nOld.\n\n## Decision #2: Never retry\nLimits.\n", ["1", "2"]),
    "dates": (
        D,
        "# Log\n\n## 2026-01-05 — Keep TOML\n\n**Why:** Old.\n\n## 2026-02-06 — Never retry\n\n**Why:** Limits.\n",
        ["2026-01-05-keep-toml", "2026-02-06-never-retry"],
    ),
    "titles only": (
        D,
        "# Log\n\nIntro.\n\n## Keep TOML\nOld.\n\n## Never retry\nLimits.\n",
        ["keep-toml", "never-retry"],
    ),
    "underlined": (D, "Log\n===\n\nD-1: Keep TOML\n-----\nOld.\n\nD-2: Never retry\n-----\nLimits.\n", ["D-1", "D-2"]),
    "label subsections": (
        D,
        "# Log\n\n## Keep TOML\n\n### Context\n\nOld.\n\n### Decision\n\nKeep.\n\n## Never retry\n\n### Context\n"
        "\nLimits.\n",
        ["keep-toml", "never-retry"],
    ),
    "a table in each": (
        D,
        "## D-1: Keep TOML\n\n| Field | Value |\n|---|---|\n| Why | Old. |\n\n## D-2: Never retry\n\n"
        "| Why | Limits. |\n",
        ["D-1", "D-2"],
    ),
    "rows": (
        D,
        "# Log\n\n| # | Date | Decision | Why |\n|---|---|---|---|\n| 1 | 2026-01-05 | Keep TOML | Old. |\n"
        "| 2 | 2026-02-06 | Never retry | Limits. |\n\n## Notes\nNone.\n",
        ["1", "2"],
    ),
    "rows without ids": (
        D,
        "| Decision | Rationale |\n|---|---|\n| Keep TOML | Old. |\n| Never retry | Limits. |\n",
        ["keep-toml", "never-retry"],
    ),
    "bold bullets": (D, "# Log\n\n- **D-1: Keep TOML.** Old.\n- **D-2: Never retry.** Limits.\n", ["D-1", "D-2"]),
    "bold paragraphs": (D, "**D1 — Keep TOML**\nWhy: Old.\n\n**D2 — Never retry**\nWhy: Limits.\n", ["D1", "D2"]),
    "recurring fields": (
        D,
        "# Log\n\n## Decision\n\nKeep TOML\n\n## Rationale\n\nOld.\n\n## Decision\n\nNever retry\n\n## Rationale\n"
        "\nLimits.\n",
        ["keep-toml", "never-retry"],
    ),
    "time-stamped lines": (
        D,
        "# Log\n\n[2026-01-05 10:00:00] - Keep TOML\n[2026-02-06 11:30:00] - Never retry\n",
        ["2026-01-05-keep-toml", "2026-02-06-never-retry"],
    ),
    "failure sections": (
        F,
        "## FAIL-0001: Keep TOML\n- Lesson: Old.\n\n## FAIL-0002: Never retry\n- Lesson: Limits.\n",
        ["FAIL-0001", "FAIL-0002"],
    ),
    "numbered failures": (
        F,
        "# Failures\n\n1. 2026-01-05: Keep TOML\n   Lesson: Old.\n2. 2026-02-06: Never retry\n   Lesson: Limits.\n",
        ["FAIL-0001", "FAIL-0002"],
    ),
    "failures all numbered 1": (
        F,
        "1. 2026-01-05: Keep TOML\n1. 2026-02-06: Never retry\n",
        ["FAIL-0001", "FAIL-0002"],
    ),
    "flat lessons": (F, "# Lessons\n\n- Keep TOML\n- Never retry\n", ["keep-toml", "never-retry"]),
}
