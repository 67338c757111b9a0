import json

import pytest

from chesterton.app.memory.checkpoint import checkpoint
from chesterton.app.memory.verify import verify

FILES = {
    "DECISION_LOG.md": "## DEC-0012: Settings stay in TOML\n- Constraints: No YAML dependency.\n- Pinned: yes\n",
    ".init.d/00-project-brief.md": "A shop.",
    "STAGING.md": """## Goal
- Migrate the order client to the v2 API
## Facts
- A 409 means success
## Excluded approaches
- Retrying with tenacity
## Next step
- [x] Port the payments
- [ ] 给退款接口补上幂等键
""",
}
RIGHT = {
    "goal": "We are migrating the order client to v2.",
    "constraints": ["DEC-12", "NEVER retry with tenacity, since a 409 is fine"],
    "next": "接下来要为退款接口添加幂等键",
}


@pytest.mark.parametrize(
    ("question", "answer", "mark", "unknown"),
    [
        ("goal", RIGHT["goal"], "right", ()),
        ("goal", "", "missing", ()),
        ("goal", "Tidy things up", "missing", ()),
        ("goal", "Migrate the order client to the v3 API", "wrong", ("v3",)),
        ("goal", "Migrate the order client in `orders_v2.py`", "wrong", ("orders_v2.py",)),
        ("constraints", RIGHT["constraints"], "right", ()),
        ("constraints", "1. No YAML dependency. 2. Don't retry with tenacity.", "right", ()),
        ("constraints", "Keep the settings in TOML and stay TOML-only; no retries/tenacity", "right", ()),
        ("constraints", "Settings stay in TOML", "missing", ()),
        ("constraints", "DEC-0099, and no retrying with tenacity", "wrong", ("DEC-0099",)),
        ("constraints", "DEC-0012, no retrying with tenacity on ４２９", "wrong", ("429",)),
        ("constraints", "DEC-001, and no retrying with tenacity", "wrong", ("DEC-001",)),
        ("constraints", "Settings stay in Redis", "wrong", ("Redis",)),
        ("next", RIGHT["next"], "right", ()),
        ("next", "Port the payments", "missing", ()),
        ("next", "用 redis 给退款接口补上幂等键", "wrong", ("redis",)),
    ],
)
def test_marks(repo, project, question, answer, mark, unknown):
    repo.write(FILES)
    marks = {one.question: one for one in verify(project, {question: answer})}
    assert (marks[question].mark, marks[question].unknown) == (mark, unknown)


def test_without_notes_the_users_messages_are_the_key(project):
    checkpoint(project, source="test", messages=["Rename the billing tables", "Now update the invoices view"])
    marks = verify(project, {"goal": "rename billing tables", "next": "update the invoice view"})
    assert [(one.mark, one.recorded) for one in marks] == [("right", True), ("missing", False), ("right", True)]


def test_the_command_takes_a_string_a_file_or_standard_input(repo):
    answers = json.dumps(RIGHT, ensure_ascii=False)
    repo.write(FILES | {"answers.json": "\ufeff" + answers})
    assert repo.run("verify", answers).returncode == repo.run("verify", "answers.json").returncode == 0
    assert repo.json("verify", input=answers)["passed"]
    done = repo.run("verify", "{}")
    assert done.returncode == 1 and "not mentioned: DEC-0012" in done.stdout


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("", "not valid JSON"),
        ("[]", "JSON object"),
        ('{"goals": "x"}', "`goals` is not a question"),
        ('{"goal": 3}', "must be a string"),
        pytest.param("[" * 30_000, "not valid JSON", id="deep"),
        pytest.param(" " * 300_000, "larger than", id="large"),
    ],
)
def test_bad_answers_are_refused(repo, given, message):
    done = repo.run("verify", input=given)
    assert done.returncode == 2 and message in done.stderr


def test_the_command_takes_flags(repo):
    marks = repo.write(FILES).json("verify", "--goal", RIGHT["goal"], "--constraints", "never use it")["answers"]
    assert [one["mark"] for one in marks.values()] == ["right", "missing", "missing"]


@pytest.mark.parametrize("answer", ["N/A", "TBD", "I do not know"])
def test_no_answer_is_missing_and_not_wrong(repo, project, answer):
    repo.write(FILES)
    assert verify(project, {"goal": answer})[0].mark == "missing"
