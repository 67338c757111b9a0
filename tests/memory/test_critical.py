import pytest

from chesterton.app.memory.checkpoint import checkpoint
from chesterton.app.memory.init import init
from chesterton.app.memory.recall import recall
from chesterton.app.memory.recover import recover
from chesterton.memory.templates import CRITICAL

LOG = """## DEC-0001: Settings stay in TOML
- Decision: Keep it.

## DEC-0002: The Zebra contract
- Private: yes

## DEC-0003: Thumbnails on disk
- Status: deprecated
"""
LISTED = "- `DEC-0002` Zebra\n- `DEC-0003` Thumbnails\n- `DEC-0099` Thumbnails again\n"


def test_the_critical_list_has_pins_and_the_ten_latest(repo, booted):
    marks = {1: "- Pinned: yes\n", 14: "- Private: yes\n", 13: "- Status: rejected\n"}
    log = "".join(f"## DEC-{n}: Rule {n}\n- Decision: x\n{marks.get(n, '')}\n" for n in range(1, 15))
    repo.write({"DECISION_LOG.md": log}).run("record", "decision", "Rule <!-- chesterton:end --> 15")
    lines = repo.read(".init.d/02-critical-decision.md").splitlines()
    assert [line.split("`")[1] for line in lines if line.startswith("- ")] == [
        f"DEC-{n}" for n in (1, *range(4, 13), 15)
    ]
    repo.write({"DECISION_LOG.md": ""})
    assert repo.json("list")["entries"] == []


@pytest.mark.parametrize("command", [init, lambda project: checkpoint(project, source="test")])
def test_a_command_that_writes_follows_edits_made_by_hand(repo, booted, command):
    repo.write({"DECISION_LOG.md": LOG.replace("- Private: yes\n", "")})
    command(booted)
    assert "Zebra" in repo.read(CRITICAL)
    repo.write({"DECISION_LOG.md": LOG})
    command(booted)
    assert "Zebra" not in repo.read(CRITICAL) and "TOML" in repo.read(CRITICAL)

    repo.write({CRITICAL: "All mine.\n"})
    command(booted)
    assert repo.read(CRITICAL) == "All mine.\n"


def test_a_hooks_checkpoint_changes_no_file_of_the_project(repo, booted):
    repo.commit({"DECISION_LOG.md": LOG})
    before = repo.read(CRITICAL)
    checkpoint(booted, source="test", local_only=True)
    assert repo.read(CRITICAL) == before


@pytest.mark.parametrize(
    "stale",
    [
        f"<!-- chesterton:begin -->\n{LISTED}<!-- chesterton:end -->\n",
        f"<!-- chesterton:begin -->\n{LISTED}",
        LISTED.partition("- `DEC-0099`")[0],
        "Mind DEC-2, about Zebra.\n\n| DEC-0003 | Thumbnails |\n",
        "Remember the Zebra contract.\n",
    ],
)
def test_no_stale_or_private_line_is_shown(repo, booted, stale):
    repo.write({"DECISION_LOG.md": LOG, CRITICAL: f"# Critical\n\nAsk ops before you touch DEC-0001.\n\n{stale}"})
    text = recover(booted).text
    assert "Ask ops" in text and "Zebra" not in text and "Thumbnails" not in text
    assert recall(booted, "zebra", for_agent=True) == []
