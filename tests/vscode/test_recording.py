"""Recording from each place that offers it, and the memory commands."""

import pytest
from playwright.sync_api import expect

from tests.vscode.editor import until_shown

LOG = "DECISION_LOG.md"
CODE = """\
def charge(order):
    total = order.net + order.vat
    return round(total, 2)
"""


@pytest.fixture(scope="module")
def files():
    return {
        LOG: "# Decision log\n\n## DEC-0001: Prices are in cents\n- Status: active\n- Context: Floats lost a cent.\n",
        **{f"{name}.py": CODE for name in ("bulb", "menu", "palette", "unsaved", "moved", "cancel", "retry", "note")},
    }


def select_function(editor, path):
    editor.open(path)
    editor.select_lines(1, 3)


def entry(editor, title):
    """As the command line reads it from the disk, once the editor shows it."""
    expect(editor.code).to_contain_text(title)
    [found] = [one for one in editor.repo.json("list")["entries"] if one["title"] == title]
    expect(editor.position).to_contain_text(f"Ln {found['line']},")
    return found


def test_recording_through_the_light_bulb(editor):
    select_function(editor, "bulb.py")
    editor.quick_fix("Record as decision")
    editor.answer("What was decided?", "Round once")
    editor.answer("Why?", "Rounding each line was off by a cent. 只取整一次。")

    text = entry(editor, "Round once")["text"]
    assert "Rounding each line was off by a cent. 只取整一次。" in text
    assert "bulb.py::charge" in text
    assert "Protect" not in text
    expect(editor.unsaved).to_have_count(0)


def test_protecting_from_the_context_menu(editor):
    select_function(editor, "menu.py")
    editor.context_menu("total", "Chesterton", "Record and protect")
    editor.answer("What was decided?", "Charge stays")
    editor.answer("Why?", "The auditors signed it.")
    assert "Protect: `menu.py::charge`" in entry(editor, "Charge stays")["text"]

    editor.open("menu.py")
    expect(editor.marks).to_have_count(1)


def test_a_failure_from_the_palette_starts_its_log(editor):
    select_function(editor, "palette.py")
    editor.command("Chesterton: Record as failure")
    editor.answer("FAILURES.md", "Rounded floats")
    editor.answer("What is the lesson?", "Use integers.")

    found = entry(editor, "Rounded floats")
    assert (found["id"], found["path"]) == ("FAIL-0001", "FAILURES.md")
    assert "return round(total, 2)" in found["text"]


def test_unsaved_edits_of_the_log_are_kept(editor):
    editor.open(LOG)
    editor.press("Control+End")
    editor.type("\n## DEC-0040: Typed and not saved\n")
    expect(editor.unsaved).to_have_count(1)

    select_function(editor, "unsaved.py")
    assert "DEC-0040" not in editor.repo.read(LOG)
    editor.quick_fix("Record as decision")
    editor.answer("What was decided?", "Recorded meanwhile")
    editor.answer("Why?", "Both must survive.")
    assert entry(editor, "Recorded meanwhile")["id"] == "DEC-0041"

    editor.press("Control+End")
    editor.type("\nTyped afterwards.\n")
    expect(editor.unsaved).to_have_count(1)
    editor.press("Control+s")
    expect(editor.unsaved).to_have_count(0)
    saved = editor.repo.read(LOG)
    assert [saved.count(words) for words in ("Typed and not saved", "Recorded meanwhile", "afterwards")] == [1, 1, 1]


def test_the_selection_follows_edits_made_during_the_prompts(editor):
    select_function(editor, "moved.py")
    editor.command("Chesterton: Record as decision")
    editor.answer("What was decided?", "Still about charge")
    expect(editor.prompt).to_contain_text("Why?")
    editor.page.mouse.click(*editor.place_of("return"))
    editor.press("Control+Home")
    editor.type("def refund(order):\n    pass\n\n\n")
    editor.answer("Why?", "It moved down.")

    text = entry(editor, "Still about charge")["text"]
    assert "moved.py::charge" in text
    assert "refund" not in text


def test_cancelling_either_prompt_writes_nothing(editor):
    editor.open(LOG)
    editor.type("Not to be saved. ")
    before = editor.repo.git("diff"), editor.repo.git("status", "--short")
    select_function(editor, "cancel.py")

    editor.command("Chesterton: Record as decision")
    editor.answer("What was decided?", "  ")
    expect(editor.prompt).to_contain_text("Type a few words")
    editor.press("Escape")
    editor.command("Chesterton: Record and protect")
    editor.answer("What was decided?", "Second thoughts")
    expect(editor.prompt).to_contain_text("Why?")
    editor.press("Escape")

    # The server's answer to a later command shows that no write is still on its way.
    editor.command("Chesterton: Search decisions and failures")
    expect(editor.choices.first).to_contain_text("DEC-0001")
    assert (editor.repo.git("diff"), editor.repo.git("status", "--short")) == before
    expect(editor.unsaved).to_have_count(1)


def test_a_refused_record_can_be_tried_again_with_what_was_typed(editor):
    sound = editor.repo.read(LOG)
    editor.repo.write({LOG: sound + "\n<<<<<<< ours\na\n=======\nb\n>>>>>>> theirs\n"})
    select_function(editor, "retry.py")
    editor.command("Chesterton: Record as decision")
    editor.answer("What was decided?", "Typed only once")
    editor.answer("Why?", "A long reason.")
    refusal = editor.notification("conflict")

    editor.repo.write({LOG: sound})
    refusal.get_by_role("button", name="Try again").click()
    editor.answer("What was decided?")
    editor.answer("Why?")
    assert "A long reason." in entry(editor, "Typed only once")["text"]


def test_a_task_note_shows_in_the_hover_and_the_brief(editor):
    select_function(editor, "note.py")
    editor.quick_fix("Record as task note")
    editor.choose("Excluded approach")
    editor.answer("STAGING.md", "No currency library")
    expect(editor.tab).to_contain_text("STAGING.md")
    assert "No currency library" in editor.repo.read("STAGING.md")

    editor.open("note.py")
    expect(editor.hover("total", "Task note")).to_contain_text("No currency library")
    editor.command("Chesterton: Show the brief")
    expect(editor.tab).to_contain_text("Brief.md")
    until_shown(editor.code.get_by_text("No currency library"), lambda: editor.press("PageDown"))


def test_a_checkpoint_can_be_recalled(editor):
    editor.command("Chesterton: Save a checkpoint")
    editor.answer("What did you conclude?", "The ledger export needs semicolons")
    editor.notification("saved checkpoint")

    editor.command("Chesterton: Recall")
    editor.answer("Ask the decisions", "ledger semicolons")
    editor.choose("The ledger export needs semicolons")
    expect(editor.code).to_contain_text("The ledger export needs semicolons")
