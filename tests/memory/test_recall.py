import pytest
from hypothesis import given
from hypothesis import strategies as st

from chesterton.app.memory.checkpoint import checkpoint
from chesterton.app.memory.recall import recall
from chesterton.memory.search import Hit, rank
from chesterton.model.errors import UserError

LOG = """## DEC-0001: Settings stay in TOML
- Status: active (2026-03-02)
- Decision: Keep `load_legacy` and the ConfigReader.
- Source: review

## DEC-0002：订单接口的 409 表示幂等命中，禁止重试
- 背景: 重试会触发上游限流。

## DEC-0003: Thumbnails are cached on disk
- Status: deprecated
- Context: Unlike DEC-0001, DEC-0001 and DEC-0001, this is about speed.
"""


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("why is it still toml?", "DEC-0001"),
        ("ＴＯＭＬ", "DEC-0001"),
        ("legacy loading", "DEC-0001"),
        ("config reader", "DEC-0001"),
        ("dec-1", "DEC-0001"),
        ("为什么不能重试？", "DEC-0002"),
        ("幂", "DEC-0002"),
        ("收到409怎么办", "DEC-0002"),
        ("retries", "DEC-0002"),
        ("deprecation", "DEC-0003"),
        ("speedy", "DEC-0003"),
        ("缓存", "DEC-0003"),
        ("thumbnail caching", "DEC-0003"),
    ],
)
def test_the_right_entry_comes_first(repo, project, query, first):
    repo.write({"DECISION_LOG.md": LOG})
    assert recall(project, query)[0].id == first


@pytest.mark.parametrize("query", ["zebra", "斑马", "*", '"', "why is the zebra?", "一个斑马", "title:zebra NEAR(x)"])
def test_nothing_in_common_finds_nothing(repo, project, query):
    repo.write({"DECISION_LOG.md": LOG})
    assert recall(project, query) == []


@given(
    st.lists(
        st.sampled_from(['"', "*", " NOT ", " AND ", "(", "^", "-", ":", "'", "\0", "\udcff"]) | st.text(max_size=3)
    )
)
def test_a_query_is_never_syntax(parts):
    hit = Hit("DEC-1", "decision", "", "active", "D.md", 1, "Keep TOML", "", "")
    assert rank([hit], "".join(parts) + " toml") == [hit]


@pytest.mark.parametrize(
    ("query", "limit", "message"), [(" ", 1, "empty"), ("x" * 3000, 1, "longer"), ("x", 0, "limit")]
)
def test_bad_queries_are_refused(project, query, limit, message):
    with pytest.raises(UserError, match=message):
        recall(project, query, limit=limit)


def test_repeats_across_checkpoints_are_one_hit(project):
    for session in "abc":
        checkpoint(project, source="codex", session=session, messages=["Leave the  loader alone"])
    [hit] = recall(project, "loader")
    assert (hit.id, hit.text, hit.repeats, hit.line, hit.source) == (
        "CP-0001",
        "Leave the  loader alone",
        3,
        1,
        "codex",
    )


def test_the_command_prints_the_entries_shape_with_provenance(repo):
    repo.write({"DECISION_LOG.md": LOG})
    [listed] = repo.json("show", "DEC-3")["entries"]
    [found] = repo.json("recall", "thumbnails")["entries"]
    assert found.items() >= listed.items() and found["status"] == "deprecated"
    assert "2026-03-02, review, DECISION_LOG.md:1" in repo.run("recall", "toml", "settings").stdout


@pytest.mark.parametrize("query", ["DEC-1", "为什么DEC-0001？", "(dec-01)"])
def test_an_id_finds_its_record_and_those_that_cite_it(repo, project, query):
    repo.write({"DECISION_LOG.md": LOG})
    assert [hit.id for hit in recall(project, query)] == ["DEC-0001", "DEC-0003"]
