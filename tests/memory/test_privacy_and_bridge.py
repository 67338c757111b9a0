import pytest

from chesterton.app.memory import bridge
from chesterton.app.memory.checkpoint import checkpoint
from chesterton.app.memory.consolidate import consolidate, restore
from chesterton.app.memory.notes import record_note
from chesterton.app.memory.recall import recall
from chesterton.app.memory.recover import recover
from chesterton.app.memory.verify import verify
from chesterton.model.errors import UserError

MARKED = "## DEC-{}: Zebra {}\n- Context: zebra terms\n- Files: src/orders.py\n- Pinned: {}\n- Private: yes\n{}\n"


@pytest.fixture
def secretive(repo, booted):
    """A project with the word "zebra" in every place that can be private."""
    repo.write(
        {
            "DECISION_LOG.md": MARKED.format(1, "one", "yes", "")
            + MARKED.format(2, "two", "no", "- Until: 2020-01-01\n"),
            ".init.d/04-decisions.md": "Read these.\n\n" + MARKED.format(3, "three", "no", ""),
            ".init.d/10-MUST-READ.md": "Private: yes\n\nZebra boot\n",
            ".init.d/03-staging-notes.md": "- Zebra standing\n  - Private: yes\n- Public standing\n",
            "STAGING.md": "## Next\n- [x] Zebra done\n  - Private: yes\n",
        }
    )
    for kind in ("decision", "failure", "goal", "excluded"):
        assert repo.run("record", kind, f"Zebra local {kind}", "--private", "--pin").returncode == 0
    checkpoint(booted, source="test", messages=["hello"], failures=["chesterton record goal 'Zebra local goal': busy"])
    return booted


def test_no_private_text_reaches_an_agent(repo, secretive):
    bridge.export(secretive)
    brief = recover(secretive, paths=["src/orders.py"], budget=100_000)
    said = [
        brief,
        recall(secretive, "zebra DEC-1 local", for_agent=True),
        verify(secretive, {}),
        consolidate(secretive, apply=True, for_agent=True),
        repo.read("AGENTS.md"),
        repo.read(".init.d/02-critical-decision.md"),
        *(
            repo.run(*command).stdout
            for command in (["recall", "--public", "zebra"], ["consolidate", "--public"], ["recover"])
        ),
    ]
    assert "zebra" not in repr(said).lower()
    assert "Public standing" in brief.text and "Read these" in brief.text and "hello" in brief.text


def test_verify_does_not_confirm_a_guess_at_private_text(secretive):
    assert verify(secretive, {"goal": "The Zebra"})[0].unknown == ("Zebra",)


def test_a_person_finds_private_records_and_archiving_keeps_them_private(repo, secretive):
    assert len(repo.json("recall", "zebra", "--limit", "50")["entries"]) == 11
    moves = consolidate(secretive, apply=True).moves
    assert len(moves) == 2 and recall(secretive, "zebra", for_agent=True) == []
    for move in moves:
        with pytest.raises(UserError, match="no archive holds"):
            restore(secretive, move.id, for_agent=True)


def test_the_local_setting_shares_with_agents_but_never_with_a_tracked_file(repo, secretive):
    repo.write({".git/chesterton/settings.toml": "share_private = true\n"})
    bridge.export(secretive)
    assert "Zebra local goal" in recover(secretive).text and "Zebra" not in repo.read("AGENTS.md")


def test_private_notes_stay_in_the_local_layer_through_an_archive(repo, booted):
    note = record_note(booted, "next", "Zebra", source="test", private=True)
    repo.write({note.path: repo.read(note.path).replace("[ ]", "[x]")})
    [move] = consolidate(booted, apply=True).moves
    assert move.to == ".git/chesterton/private/STAGING.archive.md" and repo.git("status", "--short") == ""
    assert restore(booted, note.id).moves[0].to == note.path


def test_export_touches_only_its_block_and_holds_no_transcript(repo, booted):
    repo.write({"AGENTS.md": "# Ours\r\n\r\nBe kind."})
    record_note(booted, "goal", "Ship <!-- chesterton:end --> v2", source="test")
    checkpoint(booted, source="test", messages=["my password"], files=["src/orders.py"])
    assert bridge.export(booted) and not bridge.export(booted)
    repo.write({"AGENTS.md": repo.read("AGENTS.md") + "After.\r\n"})
    record_note(booted, "fact", "Port 80 is taken", source="test")
    assert bridge.export(booted)
    text = repo.read("AGENTS.md")
    assert text.startswith("# Ours\r\n\r\nBe kind.\r\n\r\n<!--") and text.endswith("-->\r\nAfter.\r\n")
    assert text.count("Ship") == text.count("Port 80") == 1 and "password" not in text and "orders.py" not in text


def test_export_refuses_a_block_with_no_end(repo, booted):
    text = "<!-- chesterton:begin -->\nMy own words.\n"
    repo.write({"AGENTS.md": text})
    with pytest.raises(UserError, match="chesterton:end"):
        bridge.export(booted)
    assert repo.read("AGENTS.md") == text


def test_taking_in_copies_open_public_notes_once(repo, booted):
    text = "## Goal\nShip v2\n\n## Todo\n- [x] Done\n- [ ] Port it\n- Zebra\n  - Private: yes\n"
    repo.write({"MEMORY.md": text})
    notes = bridge.take_in(booted, "MEMORY.md", source="codex")
    assert [(note.kind, note.title) for note in notes] == [("goal", "Ship v2"), ("next", "Port it")]
    assert notes[0].source == "codex, from MEMORY.md" and repo.read("MEMORY.md") == text
    bridge.export(booted, "MEMORY.md")
    assert bridge.take_in(booted, "MEMORY.md", source="codex") == []


@pytest.mark.parametrize(
    "path", ["../out.md", ".git/chesterton/private/STAGING.md", "src/orders.py", "DECISION_LOG.md", "docs/DECISIONS.md"]
)
def test_the_bridge_leads_only_to_notes_files(repo, booted, path):
    record_note(booted, "fact", "Zebra", source="test", private=True)
    for cross in (lambda: bridge.export(booted, path), lambda: bridge.take_in(booted, path, source="test")):
        with pytest.raises(UserError):
            cross()
    assert repo.git("status", "--short") == ""
