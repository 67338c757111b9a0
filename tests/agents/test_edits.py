import pytest

from chesterton.agents.edits import propose, requests_of
from chesterton.agents.events import BadPayload, Event

TEXT = "def a():\n    x = 1\n\ndef b():\n    x = 1\n"


@pytest.fixture
def after(tmp_path):
    """What a tool call would leave, by relative path, with `a.py` holding TEXT."""
    root = tmp_path.resolve()
    (root / "a.py").write_text(TEXT)

    def result(tool, part="texts", **given):
        event = Event("claude", "PreToolUse", "before-tool", root, "", {"tool_input": given}, tool)
        texts = getattr(propose(requests_of(event)), part)
        return {path.relative_to(root).as_posix(): text for path, text in texts.items()}

    return result


def patch(*lines):
    return "\n".join(["*** Begin Patch", *lines, "*** End Patch", ""])


def test_a_replacement_changes_the_first_match_or_all(after):
    assert after("edit", file_path="a.py", old_string="1", new_string="2") == {"a.py": TEXT.replace("1", "2", 1)}
    assert after("edit", filePath="a.py", oldString="1", newString="2", replaceAll=True) == {
        "a.py": TEXT.replace("1", "2")
    }


def test_several_replacements_add_up(after):
    edits = [{"oldText": "a()", "newText": "c()"}, {"oldText": "b()", "newText": "d()"}]
    assert after("edit", path="a.py", edits=edits) == {"a.py": TEXT.replace("a()", "c()").replace("b()", "d()")}


def test_an_empty_old_text_creates_the_file(after):
    assert after("replace", file_path="new.py", old_string="", new_string="y\n") == {"new.py": "y\n"}


def test_a_bom_and_crlf_do_not_hide_the_match(after, tmp_path):
    (tmp_path / "a.py").write_bytes(TEXT.replace("\n", "\r\n").encode("utf-8-sig"))
    expected = {"a.py": TEXT.replace("x = 1", "pass", 1)}
    assert (
        after("edit", file_path="a.py", old_string="def a():\n    x = 1", new_string="def a():\n    pass") == expected
    )
    assert (
        after("apply_patch", command=patch("*** Update File: a.py", " def a():", "-    x = 1", "+    pass")) == expected
    )


def test_a_match_with_other_indentation_takes_the_files(after):
    result = after("replace", file_path="a.py", old_string="\tx = 1", new_string="\timport y\n\tx = 2")
    assert result == {"a.py": TEXT.replace("x = 1", "import y\n    x = 2", 1)}


def test_an_edit_that_matches_nothing_leaves_its_new_text_to_check(after):
    given = {"file_path": "a.py", "old_string": "gone", "new_string": "import y"}
    assert after("edit", **given) == {}
    assert after("edit", "fragments", **given) == {"a.py": "import y"}


def test_a_patch_adds_moves_and_deletes(after):
    text = patch(
        "*** Add File: n.py", "+one", "+", "*** Delete File: old.py", "*** Update File: a.py", "*** Move to: b.py",
        "@@ def b():", "-    x = 1", "+    x = 3",
    )  # fmt: skip
    assert after("apply_patch", command=text) == {
        "n.py": "one\n\n",
        "old.py": None,
        "a.py": None,
        "b.py": TEXT[:-2] + "3\n",
    }


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["@@", "-    x = 1", "+    y", "*** End of File"], TEXT[:-6] + "y\n"),
        (["@@", "-    x = 1", "+    y", "@@", "-    x = 1", "+    z"], "def a():\n    y\n\ndef b():\n    z\n"),
        (["@@", "+tail"], TEXT + "tail\n"),
        (["@@", "-x = 1  ", "+    y", "", " def b():"], TEXT.replace("x = 1", "y", 1)),
        (["@@", "-def b():", "+def c():", ""], TEXT.replace("b()", "c()")),
    ],
    ids=["end of file", "in order", "no context", "loose spacing", "closing blank line"],
)
def test_hunks_land_where_codex_puts_them(after, lines, expected):
    assert after("apply_patch", command=patch("*** Update File: a.py", *lines)) == {"a.py": expected}


def test_a_patch_in_a_shell_command_follows_cd(after):
    command = f"cd 'sub dir' && apply_patch <<'EOF'\n{patch('*** Add File: n.py', '+one')}EOF\n"
    assert after("bash", command=command) == {"sub dir/n.py": "one\n"}


@pytest.mark.parametrize("command", ["ls", "grep -r '*** Begin Patch' .", "rg apply_patch"])
def test_other_shell_commands_are_no_edit(after, command):
    assert after("bash", command=command) == {}


@pytest.mark.parametrize(
    ("tool", "given"),
    [
        ("write", {"file_path": "a.py"}),
        ("write", {"file_path": 7, "content": ""}),
        ("write", {"file_path": "a\0", "content": ""}),
        ("edit", {"file_path": "a.py", "edits": [3]}),
        ("edit", {"file_path": "a.py", "edits": "[{"}),
        ("apply_patch", {"command": "not a patch"}),
        ("apply_patch", {"command": patch("*** Move to: b.py", "+before any file")}),
    ],
)
def test_a_malformed_call_is_named_as_such(after, tool, given):
    with pytest.raises(BadPayload):
        after(tool, **given)
