import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chesterton.app.memory.init import init
from chesterton.app.memory.notes import record_note
from chesterton.memory.staging import one_line, render_note, with_note
from chesterton.model.errors import UserError
from chesterton.records.notes import read_notes
from tests.support.repo import Repo

NOTES = """# Current work

## 1. Goal 🎯
Move the order client to v2,
without downtime.

## 已确认的事实 / Confirmed facts
- A 409 means success, see src/api/client.ts:40.
  - 日期：2026年3月2日
  - **Source:** the API team
  - Files: `src/orders.py::submit`、src\\refunds.py

**Next steps**
1. [x] Port the client
2. [ ] Port the refunds
"""


def read(text):
    return read_notes("STAGING.md", text.encode()).entries


def summary(text):
    return [(note.kind, note.title, note.status) for note in read(text)]


def test_sections_give_notes_their_kind():
    assert summary(NOTES) == [
        ("goal", "Move the order client to v2, without downtime.", "active"),
        ("fact", "A 409 means success, see src/api/client.ts:40.", "active"),
        ("next", "Port the client", "expired"),
        ("next", "Port the refunds", "active"),
    ]


def test_fields_and_paths_of_a_note():
    fact = read(NOTES)[1]
    assert (fact.date, fact.source) == ("2026-03-02", "the API team")
    assert [target[:2] for target in fact.files] == [("src/orders.py", "submit"), ("src/refunds.py", "")]
    assert [target.path for target in fact.mentions] == ["src/api/client.ts"]
    assert fact.files[0].span.of(NOTES.encode()) == "src/orders.py::submit"


def test_a_bom_and_crlf_change_nothing():
    assert read("\ufeff" + NOTES.replace("\n", "\r\n")) == read(NOTES)


def test_a_plain_numbered_list():
    notes = read("1. 2026-01-08: The cache is per user\n2、目标：迁移订单\n3) Next step: deploy\n")
    assert [(note.kind, note.date) for note in notes] == [("note", "2026-01-08"), ("goal", ""), ("next", "")]


def test_comments_and_generated_blocks_are_not_notes():
    assert summary("<!-- - a\n- b -->\n<!-- chesterton:begin -->\n- c\n<!-- chesterton:end -->\n## Goal\n") == []


def test_a_fence_belongs_to_its_note_and_an_open_one_hides_nothing():
    assert len(read("- Run:\n```sh\n# Goal\n- x\n```\n")) == 1
    assert summary("- Run:\n```sh\n\n## Goal\n- Ship\n")[-1] == ("goal", "Ship", "active")


def test_ticking_keeps_the_id():
    assert read("## Next\n- [ ] Ship\n")[0].id == read("## Next\n- [x] Ship\n")[0].id


@pytest.mark.parametrize(
    ("text", "private"),
    [
        ("- a\n  - Private: yes\n- b\n", [True, False]),
        ("# Notes on x\nPrivate: yes\n\n## Goal\n- a\n## Facts\n- b\n", [True, True]),
        ("## One\n- a\n- 私密：是\n- b\n## Two\n- c\n", [True, True, False]),
        ("- a\n  - Private: no\n", [False]),
        ("- a\n- Private: the repository is not public yet\n", [False, False]),
    ],
)
def test_what_a_private_mark_covers(text, private):
    assert [note.private for note in read(text)] == private


TRICKY = [
    "Private: yes",
    "私密：是",
    "Goal: x",
    "[x] ",
    "## Goal",
    "<!--",
    "-->",
    "```",
    "\n",
    "\n  - Pinned: yes",
    "\\",
    "- ",
]


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*TRICKY, "**", ":", " ", "`", "1. ", "&#35;"]) | st.text(max_size=3), max_size=5))
def test_any_text_stays_the_text_of_one_note(parts):
    title = one_line("".join(parts))
    if title:
        rendered = render_note("fact", title, "en", date="2026-01-01", source="a\n  - Private: yes")
        notes = read_notes("S.md", with_note("S.md", b"## Facts\n\n## Next\n- go\n", "fact", rendered, "en")).entries
        assert [(n.kind, n.title, n.status, n.private, n.pinned) for n in notes] == [
            ("fact", title, "active", False, False),
            ("next", "go", "active", False, False),
        ]


def test_a_new_note_leaves_every_other_byte(repo, booted):
    before = "\ufeff# Work\r\n\r\n## Facts\r\n* old  \r\n## Next\r\n- go"
    repo.write({"STAGING.md": before})
    note = record_note(booted, "fact", "new", source="test")
    assert repo.read("STAGING.md").replace(note.text.replace("\n", "\r\n") + "\r\n\r\n", "") == before
    assert note.date and note.source == "test"


def test_the_same_note_twice_is_one_note_with_all_that_was_said(repo, booted):
    first = record_note(booted, "fact", "409 is fine", source="test", files=["a.py"])
    again = record_note(booted, "fact", "409  is fine", source="test", files=["b.py"], pinned=True)
    assert (again.id, again.pinned, [target.path for target in again.files]) == (first.id, True, ["a.py", "b.py"])
    assert repo.read("STAGING.md").count("409") == 1


@pytest.mark.parametrize(
    ("kind", "text", "files", "message"),
    [
        ("wish", "x", [], "not a kind"),
        ("fact", " \n", [], "needs some text"),
        ("fact", "x" * 5000, [], "at most"),
        ("fact", "a\udcff", [], "UTF-8"),
        ("fact", "x", ["../a.py"], "outside the project"),
        ("fact", "x", ["a`\n- b"], "backtick"),
    ],
)
def test_a_bad_note_is_refused(repo, booted, kind, text, files, message):
    with pytest.raises(UserError, match=message):
        record_note(booted, kind, text, source="test", files=files)
    assert repo.git("status", "--short") == ""


def test_a_note_needs_no_init_and_shows_at_its_file(repo):
    repo.commit({"a.py": "x = 1\n"})
    [note] = repo.json("record", "fact", "x is read by cron", "--files", "a.py")["entries"]
    assert [entry["id"] for entry in repo.json("why", "a.py")["entries"]] == [note["id"]]


def test_a_deployment_guide_named_staging_is_left_alone(repo):
    guide = "# Staging\n\nOur staging cluster.\n\n## Deploy\n1. Run helm\n"
    repo.commit({"STAGING.md": guide})
    assert repo.json("record", "goal", "Ship v2")["entries"][0]["path"] == "TASK_NOTES.md"
    repo.run("init")
    brief = repo.run("recover").stdout
    assert repo.read("STAGING.md") == guide and "Ship v2" in brief and "helm" not in brief


def test_without_git_private_notes_ignore_themselves(tmp_path):
    folder = Repo(tmp_path / "plain", git=False)
    assert folder.json("record", "fact", "x", "--private")["entries"][0]["path"].startswith(".chesterton/")
    assert folder.read(".chesterton/.gitignore") == "*\n"


@pytest.mark.parametrize("language", ["en", "zh"])
def test_init_writes_files_that_are_quiet_and_set_the_language(repo, language):
    assert len(repo.json("init", "--language", language)["created"]) == 10
    assert repo.json("check")["findings"] == repo.json("list")["entries"] == repo.json("recover")["records"] == []
    decision, fact = (repo.json("record", kind, "x")["entries"][0]["text"] for kind in ("decision", "fact"))
    assert ("来源" in decision, "来源" in fact, "自检" in repo.run("recover").stdout) == (language == "zh",) * 3


def test_init_overwrites_nothing_and_adds_no_second_log(repo, project):
    own = {
        "AGENT_INIT.md": "Mine\n",
        ".init.d/02-critical-decision.md": "Mine too\n",
        "docs/adr/0001-toml.md": "# 1. Use TOML\n\n## Decision\n\nTOML.\n",
    }
    repo.write(own)
    assert "DECISION_LOG.md" not in init(project)
    assert {path: repo.read(path) for path in own} == own
    assert init(project) == []


@pytest.mark.parametrize(
    ("heading", "kind"),
    [
        ("## What we've ruled out", "excluded"),
        ("## Non-goals", "excluded"),
        ("## 已排除的方法", "excluded"),
        ("## Key facts", "fact"),
        ("## 已做出的决定", "fact"),
        ("## Success criteria", "criterion"),
        ("## Next actions", "next"),
        ("## 接下来", "next"),
        ("Goal\n----", "goal"),
        ("Goal\n====", "goal"),
        ("## Open decisions", "note"),
        ("## 待确认事实", "note"),
        ("## Next.js", "note"),
        ("# Payment goals", "note"),
    ],
)
def test_a_heading_in_the_writers_own_words(heading, kind):
    assert summary(f"{heading}\n- Redis\n") == [(kind, "Redis", "active")]


def test_a_chinese_list_needs_no_space_after_its_numbers():
    assert [note.title for note in read("1.不要重试\n2.超时是\n3.5 秒\n")] == ["不要重试", "超时是 3.5 秒"]


def test_a_bare_list_sets_the_language(repo, project):
    repo.write({".init.d/10-a.md": "", "STAGING.md": "1. 目标：迁移订单\n"})
    assert "来源" in record_note(project, "fact", "x", source="test").text


def test_fields_of_a_note(repo, booted):
    fields = [("来源", "the API team"), ("Until", "2999/1/2"), ("Files", "`src/orders.py`"), ("Reason", "too slow")]
    note = record_note(booted, "excluded", "Redis", source="test", fields=fields)
    assert (note.title, note.source, note.until) == ("Redis (Reason: too slow)", "the API team", "2999-01-02")
    assert [target.path for target in note.files] == ["src/orders.py"]
    before = repo.read("STAGING.md")
    assert record_note(booted, "fact", "Zebra", source="test", fields=[("Private", "yes")]).private
    with pytest.raises(UserError, match="not a date"):
        record_note(booted, "fact", "x", source="test", fields=[("Until", "soon")])
    assert repo.read("STAGING.md") == before
