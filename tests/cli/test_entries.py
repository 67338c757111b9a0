import pytest

LOG = """\
# Decisions

## DEC-0001: All of it
- Files: `src/**`

## DEC-0002: The file
- Status: deprecated
- Files: `src/pay.py`

## DEC-0003: The function
- Context: Timing leaks the __signature__.
- Protect: `src/pay.py::verify`

## DEC-0004: In passing
See `src/pay.py`.
"""


@pytest.fixture
def shop(repo):
    code = "def verify():\n    return 1\n\ndef other():\n    return 2  # FAIL-1\n"
    return repo.commit({"DECISION_LOG.md": LOG, "FAILURES.md": "1. 2026-01-08: It broke\n", "src/pay.py": code})


def ids(repo, *arguments, **options):
    return [entry["id"] for entry in repo.json(*arguments, **options)["entries"]]


def test_list(shop):
    assert ids(shop, "list") == ["DEC-0001", "DEC-0002", "DEC-0003", "DEC-0004", "FAIL-0001"]
    assert "DEC-0002   [deprecated] The file  DECISION_LOG.md:6" in shop.run("list").stdout


def test_show_is_verbatim_for_any_spelling_of_the_id(shop):
    text = "## DEC-0003: The function\n- Context: Timing leaks the __signature__.\n- Protect: `src/pay.py::verify`\n"
    assert shop.run("show", "dec-3").stdout == text
    (entry,) = shop.json("show", "DEC-0003")["entries"]
    assert entry.pop("text").rstrip() == text.rstrip()
    place = {"path": "DECISION_LOG.md", "line": 10}
    assert entry == {"id": "DEC-0003", "kind": "decision", "title": "The function", "status": "active"} | place


def test_show_means_the_nearest_log(shop):
    shop.write({"src/DECISIONS.md": "## DEC-0001: Ours\n"})
    assert "Ours" in shop.run("show", "DEC-1", cwd="src").stdout
    assert "All of it" in shop.run("show", "DEC-1").stdout


def test_why_puts_the_most_specific_first(shop):
    assert ids(shop, "why", "src/pay.py:2") == ["DEC-0003", "DEC-0004", "DEC-0001", "DEC-0002"]
    assert ids(shop, "why", "pay.py:5", cwd="src") == ["FAIL-0001", "DEC-0004", "DEC-0001", "DEC-0002"]
    assert "why: Timing leaks the __signature__." in shop.run("why", "src/pay.py").stdout


def test_why_takes_a_folder_or_a_file_yet_to_be_written(shop):
    assert ids(shop, "why", "src") == ["DEC-0003", "DEC-0004", "DEC-0001", "DEC-0002"]
    assert ids(shop, "why", "src/new.py") == ["DEC-0001"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["show", "DEC-9"], "no entry has the id"),
        (["why", "no.py"], "does not exist"),
        (["why", "src/pay.py:99"], "99"),
    ],
)
def test_bad_arguments(shop, arguments, cause):
    done = shop.run(*arguments)
    assert done.returncode == 2 and cause in done.stderr


def test_list_says_when_a_log_is_not_utf8(repo):
    assert "UTF-8" in repo.write({"DECISIONS.md": "## DEC-1：配置".encode("gbk")}).run("list").stderr
