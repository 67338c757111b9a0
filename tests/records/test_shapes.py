"""Which parts of a log are entries."""

import pytest

from chesterton.model.text import normalise
from chesterton.records.discovery import find_logs, is_adr, is_boot_file
from tests.support.logs import SHAPES, read

REAL = "## DEC-0001: Real\n- Context: Yes.\n"


@pytest.mark.parametrize("shape", SHAPES)
def test_each_shape_is_read(shape):
    path, text, ids = SHAPES[shape]
    log = read(text, path)
    assert [(entry.id, entry.title) for entry in log.entries] == list(
        zip(ids, ["Keep TOML", "Never retry"], strict=True)
    )
    assert not log.problems
    assert all(entry.status == "active" and entry.span.of(text.encode()) == entry.text for entry in log.entries)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_line_ends_and_a_byte_order_mark_change_nothing(shape, line_end):
    path, text, _ = SHAPES[shape]
    assert read("\ufeff" + text.replace("\n", line_end), path) == read(text, path)


@pytest.mark.parametrize(
    "other",
    [
        "```markdown\n## DEC-0002: Example\n- Forbid import: `yaml`\n```\n",
        "> ```\n> ## DEC-0002: Example\n> ```\n",
        "````\n```\n## DEC-0002: Example\n```\n````\n",
        "<!--\n## DEC-0002: Example\n-->\n",
        "## DEC-XXXX: Short title\n- Context: Why.\n- Forbid import: `module`\n",
        "## DEC-0000: <title>\n- Context: Why.\n",
        "## YYYY-MM-DD\n### Decision: something\n- Context: Why.\n- Decision: What.\n",
        "## Template\n- Context: Why.\n- Decision: What.\n- Protect: `path`\n",
        "## New one\n- Context: [why]\n- Decision: [what]\n",
        "## Index\n| ID | Title |\n|---|---|\n| DEC-1 | Real |\n",
        "- [DEC-0001: Real](#dec-0001-real)\n- [ADR-0004](adr/0004-other.md)\n",
        "| ID | Title |\n|---|---|\n| [ADR-004](adr/004-other.md) | Other |\n",
        "## 1. Introduction\nRead this first.\n",
        "Status: Active\n",
        "<!-- chesterton:begin -->\n- `DEC-0012` Pinned elsewhere\n<!-- chesterton:end -->\n",
    ],
)
def test_templates_indexes_and_examples_are_not_entries(other):
    log = read(f"# Decisions\n\n{other}\n{REAL}")
    assert [entry.title for entry in log.entries] == ["Real"]
    assert not log.problems


def test_an_index_lends_its_status_and_keeps_entries_that_are_nowhere_else():
    index = (
        "| ID | Title | Status |\n|---|---|---|\n| DEC-1 | Real | Deprecated |\n| DEC-2 | Only here | Accepted |\n\n"
    )
    assert [(e.title, e.status) for e in read(index + REAL).entries] == [
        ("Only here", "active"),
        ("Real", "deprecated"),
    ]


def test_an_entry_without_an_id_counts_among_those_with_one():
    log = read(f"{REAL}\n## No pickles\n- Forbid import: `pickle`\n\n## Thanks\nTo all.\n")
    assert [entry.id for entry in log.entries] == ["DEC-0001", "no-pickles"]


def test_one_dated_entry_does_not_hide_plain_ones():
    assert len(read("# L\n## 2026-01-05 A b\nx\n## Plain one\nx\n## Plain two\nx\n").entries) == 3


def test_a_first_word_that_looks_like_an_id_is_a_word():
    log = read("## S3 for uploads\nx\n## 3 retries at most\nx\n## UTF-8 everywhere\nx\n")
    assert [entry.title for entry in log.entries] == ["S3 for uploads", "3 retries at most", "UTF-8 everywhere"]


def test_a_title_may_wrap_over_headings():
    first = "Panels are drawn by hand because the stock list cannot keep"
    assert [entry.title for entry in read(f"## {first}\n## up\nSlow.\n").entries] == [f"{first} up"]


def test_lists_inside_an_entry_are_not_entries():
    text = "# F\n\n## 2026-01-05 Outage\n\n### Five whys\n1. Why? A.\n2. Why? B.\n\n### Lesson\n- Check first.\n"
    assert [entry.title for entry in read(text, "FAILURES.md").entries] == ["Outage"]


def test_a_numbered_list_may_run_through_topics():
    text = "".join(f"## Topic {t}\n" + "".join(f"{n}. Choice {n}\n" for n in range(t, t + 6)) for t in (1, 7))
    assert [entry.id for entry in read(text).entries] == [str(n) for n in range(1, 13)]


def test_lists_that_start_again_make_no_duplicate_ids():
    entries = read("# F\n## Build\n1. A a\n2. B b\n## Deploy\n1. C c\n2. D d\n", "FAILURES.md").entries
    assert [entry.id for entry in entries] == ["FAIL-0001", "FAIL-0002", "c-c", "d-d"]


def test_made_up_ids_differ_and_survive_an_insertion():
    assert [e.id for e in read("## New\nx\n## Same\nx\n## Same\ny\n").entries] == ["new", "same", "same-2"]


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("0003-toml.md", "# 3. Keep TOML\n\nDate: 2026-01-05\n\n## Status\n\nAccepted\n", ("0003", "active")),
        ("0003-toml.md", "---\nstatus: on hold\n---\n# Keep TOML\n\n## Context\n\nOld.\n", ("0003", "proposed")),
        (
            "0003-toml.md",
            "# ADR-0003: Keep TOML\n\n## Status\n\nSuperseded by [4](0004-x.md)\n",
            ("ADR-0003", "superseded"),
        ),
        ("20260105-toml.md", "# Keep TOML\n\n* **Status:** superceded\n", ("20260105-toml", "superseded")),
        ("toml.md", '---\nid: ARCH-002\ntitle: "Keep TOML"\n---\n\n## Context\n\nOld.\n', ("ARCH-002", "active")),
        ("ADR-009-toml.md", "# Keep TOML\n\n```\nstatus: rejected\n```\n", ("ADR-009", "active")),
    ],
)
def test_an_adr_is_one_entry(name, text, expected):
    (entry,) = read(text, f"docs/adr/{name}").entries
    assert (entry.id, entry.status, entry.title, entry.text) == (*expected, "Keep TOML", text.strip())


@pytest.mark.parametrize("files", ['["src/**/*.ts", "a b.py"]', '\n  - src/**/*.ts\n  - "a b.py"'])
def test_front_matter_lists_files(files):
    (entry,) = read(f"---\nid: A-01\nfiles: {files}\ntags: [x]\n---\n# Keep it\n", "adr/a.md").entries
    assert [target.path for target in entry.files] == ["src/**/*.ts", "a b.py"]


def test_spans_count_bytes():
    raw = ("前言" * 200 + "\r\n## DEC-7：保留\r\n- 关联文件：`源/甲.py::乙`、b.py\r\n").encode()
    (entry,) = read(raw).entries
    spans = [entry.id_span, entry.heading, *(target.span for target in entry.files)]
    assert [span.of(normalise(raw)) for span in spans] == ["DEC-7", "## DEC-7：保留", "源/甲.py::乙", "b.py"]


def test_a_log_that_is_not_understood_says_so_and_a_new_one_does_not():
    assert read("# Decisions\n\n" + "We talked and settled on things.\n" * 20).unrecognised
    assert not read("# Decisions\n\nAdd entries below.\n\n## Template\n" + "- Context: why\n" * 20).unrecognised
    assert not read("").unrecognised


@pytest.mark.parametrize(
    ("path", "kind"),
    [
        *((path, "decision") for path in ["DECISIONS.md", "a/decision-log.MD", "memory-bank/decisionLog.md"]),
        *(
            (path, "decision")
            for path in ["docs/决策记录.md", ".init.d/02-critical-decision.md", "DECISION_LOG.archive.md"]
        ),
        *((path, "decision") for path in ["doc/adr/0001-x.md", "decisions/api/0002-y.md", "docs/ADR-003-z.md"]),
        *(
            (path, "failure")
            for path in ["FAILURES.md", "tasks/lessons.md", "Lessons_Learned.md", ".init.d/05-failures.md"]
        ),
        *((path, None) for path in ["adr/0000-template.md", "adr/adr-template.md", "adr/img/README.md"]),
        *((path, None) for path in ["decision_tree.md", "decisions.py", "lessons/01-intro.md", "adr/a/b/notes.md"]),
        *((path, None) for path in ["node_modules/x/DECISIONS.md", "adrian/notes.md", ".init.d/00-project-brief.md"]),
    ],
)
def test_logs_are_found_by_name(path, kind):
    assert find_logs([path]).get(path) == kind


def test_a_whole_log_in_an_adr_folder_is_no_adr():
    assert is_adr("docs/adr/0001-x.md")
    assert not is_adr("docs/adr/decision-log.md")
    assert len(read(SHAPES["standard"][1], "docs/adr/2026.md").entries) == 2


@pytest.mark.parametrize("record", ["docs/adr/0001-x.md", "docs/adr/api/x.md", "docs/adr/log.md"])
def test_a_front_page_is_a_log_only_where_the_folder_has_no_other(record):
    assert list(find_logs(["docs/adr/README.md", record])) == [record]
    assert list(find_logs(["docs/adr/README.md", "README.md"])) == ["docs/adr/README.md"]


@pytest.mark.parametrize(
    ("path", "text", "count"),
    [
        ("decisions/README.md", "# D\n" + "## 1. A\n**Decision**: x\n**Why**: y\n" * 2, 2),
        ("decisions/README.md", "# D\n## Sections\n### Context\nx\n### Decision\ny\n## Naming\nz\n", 0),
        ("decisions/README.md", "# D\n```\n## Left open\n", 0),
        ("decisions/log.md", "# D\n## 2026-01-05 A\nx\n## 2026-01-06 B\ny\n", 2),
        ("adr/storage/use-toml.md", "# Use TOML\n- Status: accepted\n- Context: Old.\n", 1),
        ("adr/api/overview.md", "---\nstatus: published\ndate: 2026-01-05\n---\n# The API\n", 0),
        ("adr/README.md", "# D\n- **Title**: a phrase\n- **Status**: one word\n- **Decision**: what\n", 0),
        ("adr/README.md", "# D\n## Writing one\nStatus: one of proposed, accepted\n## Naming\nx\n", 0),
        ("adr/log.md", "# Use structlog\n- Status: accepted\n- Forbid import: `logging`\n", 1),
        ("adr/research/notes.md", "# Notes on formats\n## Context\nSome reading.\n", 0),
    ],
)
def test_a_doubtful_name_is_settled_by_the_content(path, text, count):
    log = read(text, path)
    assert (len(log.entries), log.problems, log.unrecognised) == (count, (), False)


def test_a_rule_that_is_hidden_in_a_doubtful_file_is_reported():
    assert read("# D\n```\n## D-1: A\n- Forbid import: `yaml`\n", "decisions/README.md").problems


def test_quoted_markdown_may_hold_code_blocks():
    quoted = "```markdown\n## DEC-0002: Example\n```sql\nSELECT 1\n```\n## DEC-0003: More\n```\n"
    log = read(f"{REAL}{quoted}\n## DEC-0004: Next\n```py\nx\n```\n")
    assert ([entry.id for entry in log.entries], log.problems) == (["DEC-0001", "DEC-0004"], ())


def test_quoted_markdown_may_hold_one_stray_fence():
    log = read(f"{REAL}```markdown\n```python\nx\n```\n## DEC-0002: B\n```\ny\n```\n## DEC-0003: C\n")
    assert (len(log.entries), log.problems) == (3, ())


@pytest.mark.parametrize(
    ("comment", "expected"),
    [("DECISION-TOML", "DECISION-TOML"), ("dec-2", "dec-2"), ("DECISION-LOG-START", "a"), ("DECISION-ENTRY", "a")],
)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_comment_above_a_heading_may_be_its_id(comment, gap, expected):
    assert read(f"<!-- {comment} -->{gap}## A\nx\n").entries[0].id == expected


def test_a_no_break_space_may_follow_a_bullet():
    text = "# L\n- **Keep TOML.** Old.\n1. **Never retry.** Limits.\n"
    spaced = text.replace(" **", "\xa0**")
    assert [entry.title for entry in read(spaced).entries] == ["Keep TOML", "Never retry"]


def test_boot_files():
    assert is_boot_file("a/.init.d/99-recovery.md")
    assert not is_boot_file("etc/init.d/nginx")


def test_a_ticket_reference_is_not_the_id():
    assert read("## Keep TOML\n- Ref: #123\n- Why: Old.\n\n## Other\n- ID: D-4\n").entries[0].id == "keep-toml"


def test_a_real_id_with_a_bracketed_title_is_no_template():
    assert [entry.id for entry in read("## D-1: [Short title]\n## D-2: [WIP]\n## D-3: Template\n").entries] == [
        "D-2",
        "D-3",
    ]


def test_a_title_that_reads_like_a_label_starts_no_entry():
    assert [entry.id for entry in read("# 决策记录（ADR）\n\n## 7：保留\n- 状态: 已生效\n- 背景: 旧。\n").entries] == [
        "7"
    ]


def test_bullets_under_a_dated_title_belong_to_it():
    assert (
        len(
            read(
                "# L\n## 2026-07 — Baseline\n- **Ship one reader app first:** yes\n- **Static content only:** yes\n"
            ).entries
        )
        == 1
    )


def test_a_page_about_adrs_is_no_log_and_nor_is_test_data():
    assert read("# adr\n## adr create\nMakes one.\n## adr list\nLists them.\n", "docs/adr.md") == (
        "docs/adr.md",
        (),
        (),
        False,
    )
    assert len(read(REAL, "docs/adr.md").entries) == 1
    assert not find_logs(["tests/fixtures/adrs/0001-x.md"])
