"""What someone sees before, while and after breaking a decision."""

import pytest
from playwright.sync_api import expect

from tests.vscode.editor import until_shown

LOG = """\
# Decision log

## DEC-0001: Settings stay in TOML
- Status: active (2026-01-12)
- Context: YAML read the country code NO as false.
- Files: `app/**`
- Forbid import: `yaml`

## DEC-0002: Keep reading old settings
- Status: active (2026-02-03)
- Context: Three shops still run the old tills.
- Protect: `app/settings.py::upgrade`

## DEC-0003：订单接口的 409 禁止重试
- 状态: 已生效（2026-03-09）
- 背景: 重试会触发上游限流。
- 关联文件: orders.txt

## DEC-0004: Print receipts twice
- Status: deprecated
"""
SETTINGS = """\
import tomllib


def upgrade(raw):
    shop = {"name": raw["shop_name"]}
    return {"shop": shop}


def load(text):
    return tomllib.loads(text)
"""


@pytest.fixture(scope="module")
def files():
    return {
        "DECISION_LOG.md": LOG,
        "FAILURES.md": "## FAIL-0001: Cached the prices\n- Lesson: They went stale.\n- Files: `orders.txt`\n",
        "app/settings.py": SETTINGS,
        "app/receipt.py": "WIDTH = 42\n",
        "orders.txt": "Orders\n",
    }


def test_a_forbidden_import_is_underlined_before_it_is_saved(editor):
    editor.open("app/receipt.py")
    editor.type('mark = "é😀"; import yaml\n')
    expect(editor.errors).to_have_count(1)

    hover = editor.hover("yaml", "Context: YAML read the country code NO as false.")
    expect(hover).to_contain_text("chesterton(forbidden-import)")
    assert "Violation" not in hover.inner_text(), "the message is there twice"
    assert editor.repo.read("app/receipt.py") == "WIDTH = 42\n"

    editor.command("File: Revert File")
    expect(editor.errors).to_have_count(0)


def test_protected_code_shows_before_anyone_touches_it(editor):
    editor.open("app/settings.py")
    expect(editor.marks).to_have_count(1)
    lens = editor.lenses.get_by_text("Protected by DEC-0002: Keep reading old settings")
    expect(lens).to_be_visible()
    expect(editor.hover("shop_name", "protected by DEC-0002")).to_contain_text("Three shops still run the old tills.")
    expect(editor.errors).to_have_count(0)

    editor.press("Escape")
    until_shown(editor.tab.filter(has_text="DECISION_LOG.md"), lambda: lens.click(timeout=5000))
    expect(editor.position).to_contain_text("Ln 9,")


def test_marks_and_lenses_each_have_a_switch(editor):
    editor.open("app/settings.py")
    expect(editor.marks).to_have_count(1)

    editor.configure({"chesterton.gutterMarks": False})
    expect(editor.marks).to_have_count(0)
    expect(editor.lenses).to_have_count(2)

    editor.configure({"chesterton.codeLens": False})
    expect(editor.lenses).to_have_count(0)
    expect(editor.marks).to_have_count(1)

    editor.configure({})
    expect(editor.lenses).to_have_count(2)


def test_deleted_code_is_warned_about_and_restored(editor):
    editor.open("app/settings.py")
    editor.select_lines(4, 5)
    editor.press("Delete")
    expect(editor.errors).to_have_count(1)
    expect(editor.marks).to_have_count(0)

    editor.command("Go to Next Problem (Error, Warning, Info)")
    warning = editor.page.locator(".marker-widget")
    expect(warning).to_contain_text("protected-deleted")
    expect(warning).to_contain_text("Three shops still run the old tills.")
    editor.press("Escape")

    editor.quick_fix("Restore the protected code")
    expect(editor.errors).to_have_count(0)
    editor.press("Control+s")
    expect(editor.unsaved).to_have_count(0)
    assert editor.repo.read("app/settings.py") == SETTINGS


def test_a_waiver_leaves_the_cursor_where_its_reason_goes(editor):
    editor.open("app/receipt.py")
    editor.type("import yaml\n")
    expect(editor.errors).to_have_count(1)
    editor.page.mouse.click(*editor.place_of("yaml"))
    editor.quick_fix("Waive DEC-0001")
    expect(editor.position).to_contain_text(f"Ln 1, Col {len('# chesterton: allow DEC-0001 ') + 1}")
    editor.type("reads the supplier's file")
    expect(editor.errors).to_have_count(0)


def test_a_logs_lens_offers_the_files_that_an_entry_governs(editor):
    editor.open("DECISION_LOG.md")
    # VS Code first shows the lenses that it remembers, which do nothing.
    lens = editor.lenses.get_by_text("Governs app/**")
    until_shown(editor.choices.filter(has_text="app/settings.py"), lens.click).click()
    expect(editor.tab).to_contain_text("settings.py")


def test_the_side_view_puts_this_files_records_first(editor):
    editor.open("orders.txt")
    editor.show_side_view()
    expect(editor.rows).to_contain_text(
        ["This file", "订单接口的 409 禁止重试", "Cached the prices", "Decisions", "DEC-0001", "deprecated", "Failures"]
    )
    expect(editor.rows).to_have_count(10)
    expect(editor.status).to_contain_text("2 records here")

    editor.rows.filter(has_text="DEC-0004").click()
    expect(editor.tab).to_contain_text("DECISION_LOG.md")
    expect(editor.position).to_contain_text("Ln 19,")


def test_the_side_view_leads_to_an_entrys_findings(editor):
    editor.show_side_view()
    editor.repo.write({"app/closed.py": "\n\nimport yaml\n"})
    expect(editor.rows.filter(has_text="DEC-0001")).to_contain_text("1 finding")
    expect(editor.status).to_contain_text("1 finding")

    editor.rows.filter(has_text="closed.py:3").click()
    expect(editor.tab).to_contain_text("closed.py")
    expect(editor.position).to_contain_text("Ln 3,")

    editor.repo.write({"app/closed.py": "import tomllib\n"})
    expect(editor.side).not_to_contain_text("1 finding")


def test_search_finds_an_entry_by_its_reason(editor):
    editor.command("Chesterton: Search decisions and failures")
    expect(editor.choices).to_have_count(5)
    editor.type("went stale")
    expect(editor.choices).to_have_count(1)
    editor.press("Enter")
    expect(editor.tab).to_contain_text("FAILURES.md")


def test_why_lists_the_records_of_a_line(editor):
    editor.open("app/settings.py")
    editor.select_lines(5, 0)
    editor.command("Chesterton: Why is this code here?")
    expect(editor.choices).to_contain_text(["Keep reading old settings", "Settings stay in TOML"])


def test_a_restarted_server_takes_up_the_unsaved_buffers(editor):
    editor.open("app/receipt.py")
    editor.type("import yaml\n")
    expect(editor.errors).to_have_count(1)
    started = len(editor.servers_started())

    editor.command("Chesterton: Restart the server")
    editor.wait_for_server(started + 1)
    expect(editor.errors).to_have_count(1)
    editor.command("Chesterton: Show the server's log")
    expect(editor.page.locator(".part.panel")).to_contain_text("Started")
    editor.command("View: Toggle Panel Visibility")


def test_broken_settings_are_not_taken_for_an_empty_log(editor):
    editor.show_side_view()
    editor.repo.write({"chesterton.toml": "decisions = [\n"})
    expect(editor.side).to_contain_text("chesterton.toml")
    editor.repo.write({"chesterton.toml": None})
    expect(editor.rows.filter(has_text="DEC-0004")).to_be_visible()
