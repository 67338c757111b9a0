"""A new entry looks like its neighbours, says what the draft said, and changes nothing else."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from chesterton.model.entry import Draft
from chesterton.model.errors import UserError
from chesterton.model.finding import Edit
from chesterton.model.text import Span, normalise
from chesterton.records.edits import add_field, apply_edits, quote
from chesterton.records.numbering import next_id
from chesterton.records.writer import add_adr, add_record, insert_entry
from tests.support.log_laws import is_insertion
from tests.support.logs import SHAPES, kind_of, read

DRAFT = Draft("decision", "Pin it", "2026-03-02", "cli", reason="It broke.")
STANDARD = SHAPES["standard"][1].encode()


def added(shape, **changes):
    path, text, _ = SHAPES[shape]
    return add_record(path, text.encode(), DRAFT._replace(kind=kind_of(path), **changes))


@pytest.mark.parametrize(
    ("shape", "text"),
    [
        ("standard", "\n\n## DEC-0003: Pin it\n- Status: active (2026-03-02)\n- Context: It broke.\n- Source: cli"),
        (
            "chinese labels",
            "\n\n## DEC-03：Pin it\n- **状态**：已生效（2026-03-02）\n- **背景**：It broke.\n- **来源**：cli",
        ),
        (
            "newest first",
            "## [D-10] Pin it\n- Status: active (2026-03-02)\n- Context: It broke.\n- Source: cli\n\n---\n\n",
        ),
        ("dates", "\n\n## 2026-03-02 — Pin it\n\n**Why:** It broke.\n\n**Source:** cli"),
        ("rows", "\n| 3 | 2026-03-02 | Pin it | It broke.<br>Source: cli |"),
        ("bold bullets", "\n- **D-3: Pin it**\n  - Date: 2026-03-02\n  - Context: It broke.\n  - Source: cli"),
        ("numbered failures", "\n3. 2026-03-02: Pin it\n   Lesson: It broke.\n   Source: cli"),
    ],
)
def test_a_new_entry_looks_like_its_neighbours(shape, text):
    assert added(shape).edit.text == text


def test_a_new_day_gets_its_own_group():
    assert added("date groups").edit.text.startswith("\n\n## 2026-03-02\n\n### D3 — Pin it\n")
    assert added("date groups", date="2026-02-06").edit.text.startswith("\n\n### D3 — Pin it\n")


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("code", ["", 'if a:\n\n    b = """\n```\n## DEC-9: x\n"""'])
def test_everything_in_a_draft_is_read_back(shape, code):
    path, text, ids = SHAPES[shape]
    raw = ("\ufeff" + text.replace("\n", "\r\n")).encode()
    more = {"files": ("a b/__init__.py::A.b",), "protect": ("c|d.py",), "supersedes": (ids[0],), "pinned": True}
    draft = DRAFT._replace(kind=kind_of(path), code=code, fields=(("Forbid import", "yaml"),), **more)
    addition = add_record(path, raw, draft)
    log = read(addition.data, path)
    (entry,) = [entry for entry in log.entries if entry.id not in ids]
    assert (entry.id, entry.title, entry.reason, entry.date) == (addition.id, "Pin it", "It broke.", "2026-03-02")
    assert (entry.source, entry.pinned, entry.supersedes, entry.files[0][:2]) == (
        "cli",
        True,
        (ids[0],),
        ("a b/__init__.py", "A.b"),
    )
    assert [rule.value or rule.targets[0].path for rule in entry.rules] == ["c|d.py", *filter(None, [code]), "yaml"]
    assert (len(log.entries), log.problems) == (3, ())
    assert is_insertion(raw, addition.data)
    assert addition.data.count(b"\n") == addition.data.count(b"\r\n")
    assert addition.data == apply_edits(raw, [addition.edit])


PIECES = [
    *[
        "\n",
        "\r",
        "\n\n## DEC-0099: ",
        "\n- Forbid import: `x`",
        "**Status:** rejected",
        "Status: rejected",
        "Protect: `a`",
    ],
    *[
        "```",
        "~~",
        "`",
        "<!--",
        "<br>Private: yes",
        "<script>",
        "[a](b)",
        "|",
        "\\",
        "**",
        " #",
        "---",
        "1. ",
        "> ",
        "&#65;",
    ],
    *[
        "(superseded)",
        "（已废弃）",
        "2026-01-05",
        "D-5",
        "[",
        "]",
        "Template",
        "Context",
        "<<<<<<< ",
        "YYYY-MM",
        ". ",
        "。",
        "：",
        " ",
        "a",
    ],
]
WORDS = st.lists(
    st.sampled_from(PIECES) | st.text(st.characters(categories="LNPS"), max_size=3), min_size=1, max_size=6
)
TEXTS = WORDS.map("".join).filter(str.strip)


@settings(max_examples=400)
@given(st.sampled_from([*SHAPES, "adr"]), TEXTS, TEXTS)
def test_any_title_and_reason_stay_text(shape, title, reason):
    draft = DRAFT._replace(title=title, reason=reason, source=reason)
    if shape == "adr":
        raw, ids = b"", []
        addition = add_adr("adr", {"adr/0001-a.md": b"# 1. A\n\n## Status\n\nAccepted\n\n## Context\n\nB.\n"}, draft)
    else:
        path, text, ids = SHAPES[shape]
        raw = text.encode()
        addition = add_record(path, raw, draft._replace(kind=kind_of(path)))
    log = read(addition.data, addition.path)
    (entry,) = [entry for entry in log.entries if entry.id not in ids]
    assert (entry.title, entry.reason) == (" ".join(title.split()), " ".join(reason.split()))
    assert (entry.status, entry.rules, entry.private, log.problems) == ("active", (), False, ())
    assert len(log.entries) == len(ids) + 1
    assert is_insertion(raw, addition.data)
    assert "<script>" not in MarkdownIt().enable("table").render(addition.data.decode())


@pytest.mark.parametrize(
    ("kind", "language", "start"),
    [
        ("decision", "", "# Decision log\n\n## DEC-0001: Pin it\n- Status: active (2026-03-02)\n"),
        ("decision", "zh", "# 决策日志\n\n## DEC-0001：Pin it\n- 状态: 已生效（2026-03-02）\n"),
        ("failure", "", "# Failures\n\n## FAIL-0001: Pin it\n- Date: 2026-03-02\n- Lesson: It broke.\n"),
    ],
)
def test_a_new_log(kind, language, start):
    assert add_record("LOG.md", None, DRAFT._replace(kind=kind), language=language).data.decode().startswith(start)


def test_given_fields_replace_those_filled_in_but_cannot_enact_a_proposal():
    fields = (("Status", "accepted"), ("Date", "2025-01-01"), ("Source", "meeting"))
    entry = read(added("standard", fields=fields).data).entries[-1]
    assert [field.value for field in entry.fields] == ["accepted", "2025-01-01", "It broke.", "meeting"]
    assert read(added("standard", fields=fields, status="proposed").data).entries[-1].status == "proposed"


def test_a_new_entry_is_not_filed_under_rejected():
    raw = b"## Accepted\n\n### D-1: A\nx\n\n## Rejected\n\n### D-2: B\nx\n"
    entries = read(add_record("D.md", raw, DRAFT).data).entries
    assert [(e.id, e.status) for e in entries] == [("D-1", "active"), ("D-3", "active"), ("D-2", "rejected")]


@pytest.mark.parametrize("tail", [b"```\n## DEC-3: x\n", b"```\nopen\n", b"<<<<<<< HEAD\n", b"\xff\n"])
def test_a_damaged_log_is_not_written_to(tail):
    with pytest.raises(UserError, match=r"DECISION_LOG\.md.*Line \d"):
        add_record("DECISION_LOG.md", STANDARD + tail, DRAFT)


@pytest.mark.parametrize(
    ("like", "taken", "fresh"),
    [
        ("DEC-0002", ["dec-11", "FAIL-0090", "2026-01-05-x-99"], "DEC-0012"),
        ("D9", [], "D10"),
        ("D35a", [], "D36"),
        ("0003", ["docs/adr/0007-other.md"], "0008"),
        ("keep-toml", ["keep-toml-2"], "keep-toml-3"),
    ],
)
def test_the_next_id_passes_all_that_are_taken(like, taken, fresh):
    assert next_id(like, taken) == fresh


def test_a_dated_id_takes_the_new_date():
    assert add_record("D.md", b"## DEC-2026-01-05-004: A\nx\n", DRAFT).id == "DEC-2026-03-02-001"


@pytest.mark.parametrize(
    ("name", "old", "new_name", "start"),
    [
        ("0009-a.md", "# 9. A\n\n## Status\n\nAccepted\n", "0010-pin-it.md", "# 10. Pin it\n"),
        (
            "ADR-009-a.md",
            "# ADR-009: A\n\n- Status: accepted\n",
            "ADR-010-pin-it.md",
            "# ADR-010: Pin it\n\n- Status: accepted",
        ),
        ("20260105-a.md", "# A\n", "20260302-pin-it.md", "# Pin it\n"),
        (
            "ARCH-004-a.md",
            "---\nid: ARCH-004\ntitle: A\n---\n",
            "ARCH-005-pin-it.md",
            '---\nid: ARCH-005\ntitle: "Pin it"\n',
        ),
    ],
)
def test_a_new_adr_follows_the_latest(name, old, new_name, start):
    addition = add_adr("docs/adr", {f"docs/adr/{name}": old.encode()}, DRAFT)
    assert addition.path == f"docs/adr/{new_name}"
    assert addition.data.decode().startswith(start)


def test_adr_numbers_pass_those_on_other_branches():
    assert add_adr("adr", {}, DRAFT, taken=["adr/0004-x.md"]).path == "adr/0005-pin-it.md"


@pytest.mark.parametrize("shape", SHAPES)
def test_an_entry_goes_into_an_unsaved_version_of_its_log(shape):
    path, text, _ = SHAPES[shape]
    on_disk = added(shape)
    (entry,) = [entry for entry in read(on_disk.data, path).entries if entry.id == on_disk.id]
    unsaved = text.replace("Keep TOML", "Keep TOML for now").encode()
    addition = insert_entry(path, unsaved, kind_of(path), entry.text)
    assert addition.id == on_disk.id
    assert is_insertion(unsaved, addition.data)


@pytest.mark.parametrize("shape", SHAPES)
def test_a_field_can_be_added_to_any_entry(shape):
    path, text, ids = SHAPES[shape]
    raw = text.encode()
    edits = [add_field(entry, raw, "forbid-import", quote("yaml")) for entry in read(raw, path).entries]
    entries = read(apply_edits(raw, edits), path).entries
    assert [(entry.id, [rule.value for rule in entry.rules]) for entry in entries] == [(one, ["yaml"]) for one in ids]


def test_an_added_field_is_dressed_like_the_others():
    raw = SHAPES["chinese labels"][1].encode()
    assert add_field(read(raw).entries[0], raw, "amended", "2026-03-02 ").text == "\n- **修订**：2026-03-02 "


def test_edits_keep_mixed_line_ends():
    raw = "\ufeffé\r\nb\nc\r\nd\re".encode()
    text = normalise(raw)
    edits = [Edit("f", Span(text.index(b"d"), text.index(b"d") + 1), "x\ny"), Edit("f", Span(2, 2), "!")]
    assert apply_edits(raw, edits) == "\ufeffé!\r\nb\nc\r\nx\r\ny\re".encode()
    with pytest.raises(UserError, match="not UTF-8"):
        apply_edits(b"\xff", edits)
