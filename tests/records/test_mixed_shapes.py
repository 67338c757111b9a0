"""Logs that mix sections, lists and tables, where only some of them are entries."""

import pytest

from chesterton.model.entry import Draft
from chesterton.records.discovery import find_logs
from chesterton.records.writer import add_adr, add_record
from tests.support.logs import read

BULLETS = "- **Cache the rendered pages:** it is cheap\n- **Move the queue to disk:** it is safe\n"
TABLE = "| Decision | Why |\n|---|---|\n| Cents | Rounding |\n| UTC | Offices |\n| Queues | Bursts |\n"
PARTS = "### Went well\n" + BULLETS + "### Went badly\nSlow.\n"
WHY = "Two releases went wrong before this was settled, and nobody wishes to find out about a third."
FORM = "## Decision\n-\n## Rationale\n-\n## Implementation Details\n"


def claims(*subjects, bullet="- "):
    return "".join(f"{bullet}**{subject} is settled for every service.** {WHY}\n\n" for subject in subjects)


def settled(subjects):
    return [f"{subject} is settled for every service" for subject in subjects]


def sections(*titles, body="- Decision: Yes.\n- Why: Old.\n"):
    return "".join(f"## {title}\n{body}\n" for title in titles)


def filed(*subjects):
    return "# L\n" + "".join(f"## {s}\n" + "".join(f"- {s[0]}{n}. {WHY}\n" for n in "abc") for s in subjects)


def points(subjects):
    return [f"{subject}{n}. {WHY}" for subject in subjects for n in "abc"]


LOGS = {
    "sentences filed by subject": (filed("Storage", "Time and money", "界面"), points("ST界")),
    "sentences under headings that decide": (
        filed("Use TOML", "No YAML", "不做缓存"),
        ["Use TOML", "No YAML", "不做缓存"],
    ),
    "subjects with the same labels": (
        sections("Storage", "Time", "Money", body="".join(f"- **{w}:** {WHY}\n" for w in ("Pro", "Con", "Risk"))),
        ["Storage", "Time", "Money"],
    ),
    "a subject with a rule of its own": (
        filed(*"ABCDEF") + "- Forbid import: `yaml`\n",
        [*points("ABCDE"), "F"],
    ),
    "dates with a remark": (
        f"# L\n## 2026-01-05 (Day 1)\n{claims(*'AB', bullet='')}## 2026-01-06 (Day 2)\n{claims('C', bullet='')}",
        settled("ABC"),
    ),
    "fields under a date with a remark": (sections("2026-01-05 (Money)", "2026-01-06 (Time)"), ["(Money)", "(Time)"]),
    "entries under milestones": (
        "# L\n" + "".join(f"## M{n}\n#{sections(title)}" for n, title in enumerate("AB", 4)),
        ["A", "B"],
    ),
    "entries numbered like milestones": (sections("P0: A", "P1: B", body="x\n"), ["A", "B"]),
    "short headings that decide": (
        filed("Switch to Postgres", "Remove Redis", "Pin Node 20", "金额用整数"),
        ["Switch to Postgres", "Remove Redis", "Pin Node 20", "金额用整数"],
    ),
    "retired subjects": (filed("~~Storage~~", "Time (superseded)", "Money"), ["Storage", "Time", "Money"]),
    "reasons under a date with a name": (
        sections("2026-01-05 (Ops)", "2026-01-06 (QA)", body="We keep TOML, because:\n- old systems\n- simple\n"),
        ["(Ops)", "(QA)"],
    ),
    "short bullets under a heading that says they are decisions": ("# L\n## Decisions made\n- A\n- B\n", ["A", "B"]),
    "dated rows under columns with unknown names": (
        "# L\n## Approved\n| Dag | Val | Skäl |\n|---|---|---|\n| **2026-01-05** | A | x |\n| 2026-01-06 | B | y |\n",
        ["A", "B"],
    ),
    "a column for two things": ("| ID | Decision / status |\n|---|---|\n| D-1 | A |\n| D-2 | B |\n", ["A", "B"]),
    "entries under a plural label": (
        "# L\n## Problems\n" + sections("A", "B", body="- Why: Old.\n").replace("## ", "### "),
        ["A", "B"],
    ),
    "places held for later": (
        "# L\n## Lessons\n1. (none yet)\n## Speed\n_(fill in as we learn)_\n## Contributing\nAdd yours.\n",
        [],
    ),
    "bullets that sound like held places": (
        "# L\n- **Add retries here**\n- No decision yet on the ORM\n- Fill in as we can\n- TBD\n  - Why: Old.\n",
        ["Add retries here", "No decision yet on the ORM", "Fill in as we can", "TBD"],
    ),
    "a list beside a table": (f"# L\n## Givens\n{BULLETS}\n## Choices made\n{TABLE}", ["Cents", "UTC", "Queues"]),
    "a list beside sections": (
        f"# L\n## Later on\n{BULLETS}\n{sections('Cents', 'UTC')}",
        ["Later on", "Cents", "UTC"],
    ),
    "lists under a closing date": (sections("Cents - 2026-01-05", "UTC (2026-01-06)", body=BULLETS), ["Cents", "UTC"]),
    "lists in the parts of a dated entry": (f"# L\n## 2026-01-05 / Cents\n### Speed\n{BULLETS}", ["Cents"]),
    "lists in the parts of a numbered entry": (f"# L\n## 1. Cents\n### Speed\n{BULLETS}", ["Cents"]),
    "parts that recur": (sections("Cents", "UTC", "Queues", body=PARTS), ["Cents", "UTC", "Queues"]),
    "parts of a counted entry": (
        "# L\n## Decision 1: Cents\n### 1. Floats\nNo.\n### 2. Strings\nNo.\n## 결정 2. UTC\n### Zones\nOne.\n",
        ["Cents", "UTC"],
    ),
    "counted errors and a procedure": (
        sections("Error #1: Cents", "Error #2: UTC", "Error #3: Queues") + "## If it recurs\n1. Stop it\n2. Call\n",
        ["Cents", "UTC", "Queues"],
    ),
    "a summary table": (
        f"{sections('Cents first', 'UTC next')}## Stack choice summary\n{TABLE}",
        ["Cents first", "UTC next"],
    ),
    "a side table": (f"{sections(*'ABCDEFG')}## Weighed up\n{TABLE}", list("ABCDEFG")),
    "a dated title": (
        f"# 2026-01-05 - Decision Log\nStatus: active\n## Decisions\n{TABLE}",
        ["Cents", "UTC", "Queues"],
    ),
    "a title for each milestone": (
        "# Decision Log — Alpha\n## Cents\nx\n## UTC\nx\n# Decision Log — Beta\n## Queues\nx\n",
        ["Cents", "UTC", "Queues"],
    ),
    "an entry set too deep": (
        "# 2026-01-05 Cents\n## Why\nOld.\n# 2026-01-06 UTC\n## Why\nOld.\n" + sections("2026-01-07: Queues"),
        ["Cents", "UTC", "Queues"],
    ),
    "a dated entry among ids": (sections("D-1: A", "D-2: B", "D-3: C", "2026-01-05: D", body="x\n"), list("ABCD")),
    "a topic named like a label": ("# L\n## Product\n" + sections("A", "B").replace("## ", "### "), ["A", "B"]),
    "sections left to fill in": ("# L\n## Cents\nx\n## Speed\n*[Add notes here]*\n## Size\nTBD\n", ["Cents"]),
    "bold sentences": (
        "# L\n## Money\n\n**Prices are whole cents.** Floats round.\n\n**Totals are never stored.** They drift.\n",
        ["Prices are whole cents", "Totals are never stored"],
    ),
    "bold numbers": ("# L\n\n**1. Cents**\nFloats round.\n\n**2. UTC**\nTwo offices.\n", ["Cents", "UTC"]),
    "a long list with a few sections": (
        "# L\n## Lessons\n" + "".join(f"- Point {n}\n" for n in range(12)) + sections("Cents", "UTC"),
        [*(f"Point {n}" for n in range(12)), "Cents", "UTC"],
    ),
    "a Chinese topic that ends like an aside": ("# L\n## 记录规范\n追加。\n## 代码规范\n用 ruff。\n", ["代码规范"]),
    "ids with a letter": (sections("D1 · A", "D1b · B", "D2 · C"), list("ABC")),
    "dated lines": ("# L\n## Week\n2026-01-05 · Cents\n2026-01-06 · UTC\n", ["Cents", "UTC"]),
    "columns in another language": (
        "| # | Val | Skäl |\n|---|---|---|\n| 1 | Cents | Avrundning |\n| 2 | UTC | Kontor |\n",
        ["Cents", "UTC"],
    ),
    "a row that speaks of another entry": (
        TABLE + "| ADR-012 is built | Done |\n",
        ["Cents", "UTC", "Queues", "ADR-012 is built"],
    ),
    "bold phrases": (
        "# L\n\n" + "".join(f"**{w}**\nIt is simple.\n\n" for w in ("Go", "Zig", "Lua")),
        ["Go", "Zig", "Lua"],
    ),
    "lines that only start with a date": ("# L\n2026-01-05 A\n2026-01-06 B\n2026-01-07 C\n", list("ABC")),
    "a preface": ("# L\n\n**Read this** before a change.\n\n**Kept by:** all\n\n**Order:** by date\n", []),
    "one section with a list of its own": (
        sections("Cents", "UTC", body="x\n") + f"## Queues\n{claims('Disk', 'Memory')}",
        ["Cents", "UTC", "Queues"],
    ),
    "one section with a part that has a field": (
        sections("1. Cents", "2. UTC") + "## 3. Queues\n### The trouble\n**Cause:** Bursts.\n### After\nCalm.\n",
        ["Cents", "UTC", "Queues"],
    ),
    "one topic that looks like an entry": (
        "".join(f"## {topic}\n- {n} one\n- {n} two\n" for n, topic in enumerate(["API decisions", "Decisions", "Ops"])),
        [f"{n} {word}" for n in range(3) for word in ("one", "two")],
    ),
    "headlines under numbered topics": (
        f"# L\n## 1. Money\n{claims(*'ABC')}## 2. Time\n{claims(*'DEF')}",
        settled("ABCDEF"),
    ),
    "bold sentences with reasons": (
        "# L\n## How money is kept\n\n" + claims(*"AB", bullet="").replace(WHY, f"\n*Why:* {WHY}"),
        settled("AB"),
    ),
    "a bold sentence that wraps": (
        "# L\n## Money\n\n" + claims(*"AB", bullet="").replace("for every", "for\nevery"),
        settled("AB"),
    ),
    "sentences under one heading": (
        "## Trade-offs that I made\n" + "".join(f"- {n} {WHY}\n" for n in "ABC"),
        [f"{n} {WHY}" for n in "ABC"],
    ),
    "sentences under dates and recurring topics": (
        "# L\n" + "".join(f"## 2026-01-0{n}\n### Process\n- P{n} {WHY}\n- Q{n} {WHY}\n" for n in "123"),
        [f"{letter}{n} {WHY}" for n in "123" for letter in "PQ"],
    ),
    "attempts within an entry": (
        "# L\n## Cents\n" + sections("Attempt 1: floats", "Attempt 2: strings").replace("## ", "### ") + "## UTC\nx\n",
        ["Cents", "UTC"],
    ),
    "closing sections": (
        sections("Cents", "UTC", "Release checklist", "Conclusion", "六、附录", body="x\n"),
        ["Cents", "UTC"],
    ),
    "entries titled like closing sections": (sections("Roadmap", "Limitations"), ["Roadmap", "Limitations"]),
    "the parts of an overview": (
        "# L\n## Overview\n### 1. Services\nx\n## Choices\n"
        + sections("1. A", "2. B", body="x\n").replace("## ", "### "),
        ["A", "B"],
    ),
    "tips after the entries": (sections("1. A", "2. B", body=f"{WHY}\n{WHY}\n") + f"## Tips\n{TABLE}", ["A", "B"]),
    "an example among the entries": (sections("Example: use a queue", "Cents", "UTC"), ["Cents", "UTC"]),
    "entries under the template's heading": (
        "# L\n## Format\nAs below.\n" + sections("2026-01-05 A", "2026-01-06 B").replace("## ", "### "),
        ["A", "B"],
    ),
    "entries under an empty form": (
        f"# L\n2026-01-04 10:00:00 - Log of updates made.\n{FORM}"
        + "".join(f"\n**[2026-01-0{n}] - {t}**\n- Decision: Yes.\n- Why: Old.\n" for n, t in ((5, "A"), (6, "B"))),
        ["A", "B"],
    ),
    "a heading that shows the form of its ids": (
        "# L\n## 架构决策（D-###）\n| ID | Decision |\n|---|---|\n| D-1 | A |\n| D-2 | B |\n",
        ["A", "B"],
    ),
    "a second table with other columns": (
        "| ID | Decision |\n|---|---|\n| D-1 | A |\n## Later\n| ID | Ask | By |\n|---|---|---|\n| D-2 | B | Ops |\n",
        ["A", "B"],
    ),
    "rows with ids that a heading would not show": (
        "| ID | Decision |\n|---|---|\n| Q1 | A |\n| Q2 | B |\n",
        ["A", "B"],
    ),
    "rows under columns with unknown names": (
        "# L\n## 已确认事项\n| 编号 | 内容 | 缘由 |\n|---|---|---|\n| Q1 | A | 旧 |\n| Q2 | B | 旧 |\n",
        ["A", "B"],
    ),
    "rows with no leading bar": ("Date | Decision\n---|---\n2026-01-05 | A\n2026-01-06 | B\n", ["A", "B"]),
    "open questions among ids": (sections("D1 — A", "D2 — B", "D3 — C", "OPEN — D", body="x\n"), list("ABCD")),
    "a dated list before ids began": (
        "# L\n## Entries\n"
        + "".join(f"- 2026-01-0{n} — N{n}\n" for n in range(1, 7))
        + sections("D-1: A", "D-2: B", "D-3: C"),
        [*(f"N{n}" for n in range(1, 7)), *"ABC"],
    ),
    "a recurring heading over fields": (
        "# L\n" + "".join(f"## Decision\n- Date: 2026-01-05\n- Decision: {t}\n" for t in "AB"),
        ["A", "B"],
    ),
    "a table of data with ids": (
        sections("A", "B", body="x\n") + "## Tiers\nx\n| ID | Size | Time |\n|---|---|---|\n| L1 | 32k | 1ns |\n",
        ["A", "B", "Tiers"],
    ),
    "options with a status each": (
        "# L\n## Storage\n### Option A: Postgres\nStatus: accepted\n### Option B: Mongo\nStatus: rejected\n",
        ["Option A: Postgres", "Option B: Mongo"],
    ),
    "headlines under a status": (sections("1. A", "2. B", body=f"- Status: superseded\n{claims(*'XYZ')}"), ["A", "B"]),
    "files among ids": (sections("D-1: A", "D-2: B", "D-3: C") + "## D\n- Files: `a.py`\n", list("ABCD")),
    "one numbered entry at the top": ("# 1. A\n- Forbid import: `yaml`\n## Details of it\nx\n## More\ny\n", ["A"]),
    "bold lines under topics": (
        "# L\n## Video\n\n" + claims(*"ABC", bullet="").replace(".** ", "** *(2026-01-05)*\n"),
        settled("ABC"),
    ),
    "dated bullets, some with ids": ("# L\n- 2026-01-05 A\n- 2026-01-06 D-1: B\n- 2026-01-07 D-2: C\n", list("ABC")),
    "flagged bullets": (
        "# L\n## How we engage with others\nIn short.\nAs agreed.\n- [LOCKED] A\n- [OPEN] B\n",
        ["A", "B"],
    ),
    "numbered labels": ("# L\n## 1. A\n### 1.1 决策结论\n不做。\n### 1.2 决策理由\n太早。\n", ["A"]),
    "an undated statement among dated entries": (
        sections("2026-01-05 A", "2026-01-06 B", "2026-01-07 C", "2026-01-08 D", "2026-01-09 E", body="x\n")
        + sections("No staging environment of our own", "Thanks", body="x\n"),
        [*"ABCDE", "No staging environment of our own"],
    ),
    "rows added after other text": (
        "| ID | Decision | Why |\n|---|---|---|\n| D-1 | A | x |\n\n## Check\nFine.\n| D-2 | B | y |\n| a | b |\n",
        ["A", "B"],
    ),
    "a label's word in a numbered series": (
        sections("1. A", "2. B", "3. Formato de eventos", "4. Tradeoffs", body="x\n"),
        ["A", "B", "Formato de eventos", "Tradeoffs"],
    ),
    "a bold sentence that recurs": (
        sections(*"ABC", body=f"\n{claims('This', 'That', bullet='')}"),
        list("ABC"),
    ),
    "bullets that open with a day": ("# L\n## 范围\n- 11-07: A\n## 存储\n- 11-08: B\n", ["11-07: A", "11-08: B"]),
    "sentences under a plural": (
        f"# L\n## Confirmed hard constraints\n- A {WHY}\n- B {WHY}\n## Our other trade-offs\n- C {WHY}\n",
        [f"{letter} {WHY}" for letter in "ABC"],
    ),
    "numbers that start again": (sections("1. A", "2. B", "3. C", "1. D", "2. E"), list("ABCDE")),
}


@pytest.mark.parametrize("name", LOGS)
def test_the_main_shape_gives_the_entries(name):
    text, titles = LOGS[name]
    log = read(text)
    assert [entry.title for entry in log.entries] == titles
    assert len({entry.key for entry in log.entries}) == len(titles)
    assert not log.problems


@pytest.mark.parametrize("name", LOGS)
@pytest.mark.parametrize("source", ["command line", "editor", "agent (MCP)"])
def test_adding_records_never_changes_how_the_old_entries_are_read(name, source):
    text, titles = LOGS[name]
    raw = text.encode()
    for number in range(6):
        draft = Draft("decision", f"New {number}", "2026-03-02", source, "Why", code="a()\nb()" * (number % 2))
        raw = add_record("DECISIONS.md", raw, draft).data
    entries = read(raw).entries
    assert [entry.title for entry in entries if not entry.source] == titles
    assert len({entry.key for entry in entries}) == len(titles) + 6


def test_fields_under_the_title_do_not_run_over_later_sections():
    text = "# L\n## Intro text\nx\n## Tried\nA.\n## Cause\nB.\n## Takeaways\n### 1. Cents\nx\n## Files\n- a.py\n"
    raw = add_record("FAILURES.md", text.encode(), Draft("failure", "New", "2026-03-02", "editor", "Why")).data
    assert not any("Cents" in entry.text for entry in read(raw, "FAILURES.md").entries if entry.title != "Cents")


def test_a_source_of_the_team_s_own_does_not_make_notes_entries():
    entries = sections("D-1: A", "D-2: B", "D-3: C", body="- Source: planning meeting\n")
    assert len(read(sections("Team", "Process", "Thanks", body="x\n") + entries).entries) == 3


def test_a_rule_keeps_its_list_item_among_sections():
    text = sections("A", "B", "C") + "## Lessons\n- No pickles\n  - Forbid import: `pickle`\n"
    assert [rule.value for rule in read(text).entries[-1].rules] == ["pickle"]


def test_a_repeat_that_retires_an_entry_is_a_note_on_it():
    text = sections("D-1: A", "D-2: B") + "## D-1: A\n- Status: superseded by D-2\n"
    assert [(e.id, e.status, e.superseded_by) for e in read(text).entries] == [
        ("D-1", "superseded", ("D-2",)),
        ("D-2", "active", ()),
    ]


@pytest.mark.parametrize(
    ("title", "duplicate"),
    [("amendment", False), ("(update 2)", False), ("补充：细节", False), ("Update the parser", True), ("A", True)],
)
def test_a_follow_up_is_no_duplicate(title, duplicate):
    first, second = read(sections("D-1: A", f"D-1: {title}")).entries
    assert (first.key == second.key) == duplicate


@pytest.mark.parametrize(
    ("title", "field", "status"),
    [
        ("A", "superseded-by D-4", "superseded"),
        ("A", "已由 D-4 撤销", "deprecated"),
        ("A", "Fixed (old tests deleted, replaced with new ones)", "active"),
        ("A", "已由 D-4 调整", "active"),
        ("A", "🟡 **待研究**", "proposed"),
        ("A", "[draft | proposed | rejected | accepted]", "active"),
        ("A", "Proposed / 待确认", "proposed"),
        ("A", "Accepted. Supersedes [D-0](superseded/0000-old.md).", "active"),
        ("A ｜ 2026-01-05 ⚠️ 待确认", "", "proposed"),
    ],
)
def test_statuses(title, field, status):
    (entry,) = read(f"## D-1: {title}\n" + (f"- Status: {field}\n" if field else "")).entries
    assert (entry.title, entry.status) == ("A", status)


@pytest.mark.parametrize(
    ("opening", "status"),
    [
        ("**Superseded by D-2.**", "superseded"),
        ("> Superseded by [D-2](#d-2). It was slow.", "superseded"),
        ("Superseded by D-2 (for the mobile client).", "active"),
        ("已被 D-2 取代。", "superseded"),
        ("Superseded by D-2 for uploads.", "active"),
        ("Superseded by D-2. The timeout remains.", "active"),
        ("Superseded by D-2. But the import ban applies.", "active"),
        ("- The status: open question", "active"),
        ("Supersedes D-2.", "active"),
        ("The old loader is gone.\nSuperseded by D-2.", "active"),
        ("Superseded by D-2.\n- Status: active", "active"),
    ],
)
def test_only_a_plain_notice_on_the_first_line_retires_an_entry(opening, status):
    assert read(f"## D-1: A\n\n{opening}\n").entries[0].status == status


@pytest.mark.parametrize(
    "title",
    [
        "Sample format",
        *("Conclusion", "Release checklist", "Overview", "Example: no YAML", "Roadmap", "Format dates as ISO"),
        *(
            "When to rotate logs",
            "Template engine is Jinja",
            "Format of config files",
            "Decision process",
            "日期格式",
            "配置变更日志",
            "邮件模板",
        ),
    ],
)
def test_a_rule_makes_an_entry_whatever_its_title(title):
    log = read(sections("A", "B", "C", body="x\n") + f"## {title}\n- Forbid import: `yaml`\n")
    assert (log.entries[-1].title, len(log.entries[-1].rules)) == (title, 1)


@pytest.mark.parametrize(
    "record",
    [
        "## Update log\n- Source: editor\n",
        "## Update log\n| Decision | Why |\n|---|---|\n| Update log | Old.<br>Source: editor |\n",
        "## Queues\nSome prose.\n- Update log\n  - Why: Old.\n  - Source: editor\n",
    ],
)
def test_a_record_stays_an_entry_wherever_it_was_put(record):
    entries = read(sections("A", "B", "C", body="x\n") + record).entries
    assert [entry.title for entry in entries if entry.source] == ["Update log"]


@pytest.mark.parametrize(
    ("cell", "title", "status"),
    [
        ("*Superseded by D-2.* Plots use Qt", "Plots use Qt", "superseded"),
        ("**已被 D-2 取代。** 图表用 Qt", "图表用 Qt", "superseded"),
        ("__Superseded by D-2.__ `yaml` for settings", "`yaml` for settings", "superseded"),
        ("**Superseded by D-2** in part: Qt", "Superseded by D-2", "active"),
        ("*Superseded by D-2.* For print only", "*Superseded by D-2.* For print only", "active"),
        ("*Superseded by D-2 for print.* Qt", "*Superseded by D-2 for print.* Qt", "active"),
    ],
)
def test_a_notice_before_a_title_retires_its_row(cell, title, status):
    (entry,) = read(f"| ID | Decision |\n|---|---|\n| D-1 | {cell} |\n").entries
    assert (entry.title, entry.status) == (title, status)


ITEM_RECORD = "- New\n  - Date: 2026-03-02\n  - Forbid import: `yaml`\n  - Source: editor\n"
SECTION_RECORD = "### New\n\n**Status**: active\n\n**Forbid import**: `yaml`\n\n**Source**: editor\n"


@pytest.mark.parametrize(
    "text",
    [
        f"# L\n## Thresholds\n### Decision\nAdaptive.\n### Why\nShadows.\n{SECTION_RECORD}",
        f"# L\n## Decision\n- Cents\n## Rationale\nOld.\n## Decision\n- UTC\n{ITEM_RECORD}## Rationale\nOld.\n",
        f"# L\n## 2026-03-02\n{ITEM_RECORD}\n{TABLE}",
    ],
)
def test_a_record_keeps_its_rule_whatever_stands_around_it(text):
    entries = read(text).entries
    assert [(entry.title, len(entry.rules)) for entry in entries if entry.rules or entry.source] == [("New", 1)]
    assert len(entries) > 1


def test_a_part_of_an_entry_with_an_id_is_no_record():
    (entry,) = read(f"## D-1: A\nOld.\n{SECTION_RECORD}").entries
    assert (entry.id, len(entry.rules)) == ("D-1", 1)


def test_a_record_titled_in_another_column_keeps_its_title():
    table = "| Tried | Result | Fix |\n|---|---|---|\n| A | Slow | x |\n| New |  | <br>Source: editor |\n"
    assert [entry.title for entry in read(table, "FAILURES.md").entries] == ["Slow", "New"]


def test_a_recorded_row_outlasts_the_ids_that_come_after_its_table():
    old = "# L\n| Dag | Val | Skäl |\n|---|---|---|\n| 2026-01-05 | A | x |\n"
    added = add_record("DECISIONS.md", old.encode(), Draft("decision", "New", "2026-03-02", "editor", "Why"))
    assert added.edit.text.startswith("\n| 2026-03-02 | New |")
    assert "New" in [entry.title for entry in read(added.data.decode() + sections("D-1: B")).entries]


@pytest.mark.parametrize("title", ["", "# Decisions\n\n", "\\# Decisions\n\n"])
def test_escaped_markdown_is_named(title):
    (problem,) = read(title + "\\## D-1: A\n\n\\- Forbid import: `yaml`\n").problems
    assert "backslash" in problem.message
    assert not read("## D-1: A\n\\## opens a heading\n").problems


def test_an_entry_that_reverses_another_is_in_force():
    entries = read(sections("D-1: REVERSED: use IPC", "D-2: Use HTTP (reversed)")).entries
    assert [entry.status for entry in entries] == ["active", "deprecated"]


def test_a_private_subnet_does_not_make_a_private_entry():
    log = read("## D-1: A\n**Decision**: Two subnets.\n**Ranges**:\n- Public: 10.0.1.0/24\n- Private: 10.0.2.0/24\n")
    assert (log.entries[0].private, log.problems) == (False, ())
    assert read("## D-1: A\n**Decision**: x\n- Private: yes\n").entries[0].private


@pytest.mark.parametrize(
    ("text", "line", "hides"),
    [
        ("\x1b[1;34m## D-1: A\x1b[0m\n- Forbid import: `yaml`\n", 0, True),
        ("## D-1: A\n- \x1b[32mForbid import\x1b[m: `yaml`\n", 1, True),
        ("## D-1: A\n- Forbid import: `\x1b[31myaml\x1b[0m`\n", 1, True),
        ("## D-1: A\n- Context: It printed \x1b[31mFAILED\x1b[0m.\n", 1, False),
    ],
)
def test_terminal_colour_codes_are_named(text, line, hides):
    (problem,) = read(text).problems
    assert "terminal colour codes" in problem.message
    assert (problem.span.of(text.encode()), problem.hides_entries) == (text.split("\n")[line], hides)


def test_pasted_output_may_keep_its_colours():
    assert not read("## D-1: A\n```\n\x1b[31mFAILED\x1b[0m\n```\n").problems


def test_a_date_section_reads_back():
    old = {"adr/0001-a.md": b"# A\n\n## Status\n\nAccepted\n\n## Date\n\n2026-01-05\n\n## Context\n\nOld.\n"}
    added = add_adr("adr", old, Draft("decision", "New", "2026-03-02", "editor", "Why"))
    assert read(added.data, added.path).entries[0].date == "2026-03-02"


def test_an_empty_log_takes_the_id_style_it_is_given():
    draft = Draft("decision", "New", "2026-03-02", "editor", "Why")
    assert add_record("DECISIONS.md", b"# L\n", draft, taken=["ADR-7"], like="ADR-7").id == "ADR-8"


def test_more_names():
    found = find_logs(["MISTAKES.md", "docs/踩坑笔记.md", "decisions/ddr-template.md", "common-mistakes.md"])
    assert found == {"MISTAKES.md": "failure", "docs/踩坑笔记.md": "failure"}


def test_a_label_with_a_title_and_a_status_of_its_own_is_an_entry():
    kept = "## AD-001: Keep TOML\n- Status: accepted\n\n### Rejected: INI\nToo flat.\n\n"
    dropped = "## Ideas\n\n### Rejected: Embed the editor\n**Date**: 2026-01-06\n**Status**: Rejected\n**Why**: Slow.\n"
    assert [entry.status for entry in read(kept + dropped).entries] == ["active", "rejected"]
