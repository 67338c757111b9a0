import os
import subprocess

import pytest

from tests.support.repo import Repo

LOG = """\
## DEC-0001: Payloads are never pickled
- Context: A pickle once ran code on the gateway.
- Forbid import: `pickle`
- Protect: `src/pay.py::verify`
"""
PAY = "def verify(a, b):\n    return compare(a, b)\n"


@pytest.fixture
def shop(repo):
    return repo.commit({"DECISION_LOG.md": LOG, "src/pay.py": PAY, "lib/util.py": "X = 1\n"})


def codes(repo, *arguments, **options):
    return [(found["code"], found["path"]) for found in repo.json("check", *arguments, **options)["findings"]]


def test_a_clean_project_passes_and_stays_clean(shop):
    done = shop.run("check")
    assert (done.returncode, done.stdout, done.stderr) == (0, "No findings (1 active entry).\n", "")
    assert shop.git("status", "--porcelain") == ""


def test_text_shows_the_code_the_reason_and_the_next_step(shop):
    done = shop.write({"lib/util.py": 's = "汉"; import pickle\n'}).run("check")
    assert done.returncode == 1
    assert done.stdout.splitlines() == [
        "error[forbidden-import]: DEC-0001 forbids importing `pickle`",
        " --> lib/util.py:1:17",
        "  |",
        '1 | s = "汉"; import pickle',
        "  |                  ^^^^^^",
        "  = why: Payloads are never pickled. A pickle once ran code on the gateway.",
        "  = see: DEC-0001 at DECISION_LOG.md:1",
        "  = next: remove the import, or waive it with a comment: `chesterton: allow DEC-0001 <reason>`",
        "",
        "1 error (1 active entry).",
    ]


def test_text_shows_deleted_code(shop):
    assert "- | def verify(a, b):" in shop.write({"src/pay.py": "A = 1\n"}).run("check").stdout


def test_colour_is_for_terminals_only(shop):
    shop.write({"a.py": "import pickle\n"})
    assert "\x1b[1;31merror" in shop.run("check", env=os.environ | {"FORCE_COLOR": "1"}).stdout
    assert "\x1b" not in shop.run("check", env=os.environ | {"FORCE_COLOR": "1", "NO_COLOR": "1"}).stdout


def test_json_counts_code_points_from_one(shop):
    (found,) = shop.write({"a.py": '\ufeff#\r\ns = "😀"; import pickle\r\n'}).json("check")["findings"]
    assert found.pop("message").startswith("DEC-0001 forbids") and found.pop("fingerprint")
    place = {"path": "a.py", "line": 2, "column": 17, "end_line": 2, "end_column": 23}
    entry = {"entry": "DEC-0001", "entry_path": "DECISION_LOG.md"}
    assert found == {"code": "forbidden-import", "severity": "error"} | place | entry


def test_a_fingerprint_survives_a_shift(shop):
    first, second = (shop.write({"a.py": gap + "import pickle\n"}).json("check")["findings"][0] for gap in ("", "\n\n"))
    assert first["fingerprint"] == second["fingerprint"] and first["line"] != second["line"]


def test_strict_fails_on_a_warning(shop):
    shop.write({"src/pay.py": PAY.replace("compare", "equal")})
    assert [shop.run("check", *flags).returncode for flags in ((), ("--strict",))] == [0, 1]


def test_paths_choose_findings_from_any_folder(shop):
    shop.write({"lib/util.py": "import pickle\n", "library.py": "import pickle\n", "src/pay.py": None})
    assert codes(shop, "lib") == codes(shop, "util.py", cwd="lib") == [("forbidden-import", "lib/util.py")]
    assert codes(shop, "src/pay.py") == [("protected-deleted", "DECISION_LOG.md")]
    assert len(codes(shop, cwd="lib")) == 3


def test_a_path_chooses_its_own_project(shop):
    shop.write({"demo/chesterton.toml": "", "demo/DECISIONS.md": "## D-1: No\n- Forbid import: `os`\n"})
    shop.write({"demo/a.py": "import os, pickle\n"})
    assert codes(shop) == []
    assert [found["entry"] for found in shop.json("check", "demo")["findings"]] == ["D-1"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["nothing.py"], "nothing.py does not exist"),
        (["lib", ".."], "outside the project"),
        (["--base", "nowhere"], "no commit named `nowhere`"),
        (["--base=--output=x"], "no commit named"),
        (["--stri"], "unrecognized arguments"),
    ],
)
def test_what_cannot_be_checked_exits_with_2(shop, arguments, cause):
    done = shop.run("check", *arguments)
    assert (done.returncode, done.stdout) == (2, "") and cause in done.stderr


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ("decision = []", "`decision` is not a setting (did you mean `decisions`?)"),
        ('decisions = "a.md"', "`decisions` must be a list"),
        ('failures = ["../a.md"]', "`failures`: `../a.md` is outside the project"),
        ("decisions = [", "not valid TOML"),
        ("a = 1".encode("utf-16"), "not UTF-8"),
    ],
)
def test_broken_settings_name_their_cause(shop, settings, cause):
    done = shop.write({"chesterton.toml": settings}).run("check")
    assert done.returncode == 2 and cause in done.stderr


def test_settings_saved_on_windows(shop):
    shop.write({"chesterton.toml": "\ufeffdecisions = ['notes\\why.md']\r\n", "notes/why.md": "## D-1: One\n"})
    assert [entry["id"] for entry in shop.json("list")["entries"]] == ["DEC-0001", "D-1"]


def test_staged_reads_the_index_alone(shop):
    shop.write({"lib/util.py": "import pickle\n"}).git("add", "-A")
    shop.write({"lib/util.py": "X = 2\n", "other.py": "import pickle\n", "DECISION_LOG.md": ""})
    assert codes(shop, "--staged") == [("forbidden-import", "lib/util.py")]


def test_base_is_the_merge_base(shop):
    shop.git("checkout", "-qb", "work")
    shop.commit({"lib/util.py": "X = 2\n"}).git("checkout", "-q", "main")
    shop.commit({"src/pay.py": PAY.replace("compare", "equal")}).git("checkout", "-q", "work")
    assert codes(shop, "--base", "main") == []


def test_new_leaves_out_what_the_base_has(shop):
    shop.commit({"old.py": "import pickle\n"}).write({"old.py": "\nimport pickle\n", "a.py": "import pickle\n"})
    assert codes(shop, "--new") == [("forbidden-import", "a.py")]


def test_without_git_it_checks_what_it_can_and_says_so(tmp_path):
    folder = Repo(tmp_path / "plain", git=False).write({"DECISION_LOG.md": LOG, "src/pay.py": "import pickle\n"})
    assert {code for code, _ in codes(folder)} == {"forbidden-import", "protected-deleted"}
    assert len(codes(folder, "src")) == len(codes(folder, "plain", cwd="..")) == 2
    assert "not a git repository" in folder.run("check").stderr
    assert folder.run("check", "--staged").returncode == 2


def test_no_log_and_an_unrecognised_log_are_said(repo):
    assert "No decision log was found" in repo.commit().run("check").stderr
    repo.write({"DECISIONS.md": "We talked for long about many things, and chose TOML.\n\nThen we went on.\n" * 9})
    assert "No entry was recognised in DECISIONS.md" in repo.run("check").stderr


def test_a_private_entry_binds_but_is_not_quoted(shop):
    shop.run("record", "decision", "Acme audit forbids it", "--private", "--field", "Forbid import: `marshal`")
    shop.commit({"old.py": "import marshal\n"})
    for format in ("text", "json", "github", "sarif"):
        done = shop.run("check", "--format", format)
        assert done.returncode == 1 and "DEC-0002" in done.stdout and "Acme" not in done.stdout
    assert codes(shop, "--new") == []
    shop.write({".git/chesterton/settings.toml": "share_private = true\n"})
    assert "Acme" in shop.run("check").stdout


def test_a_closed_pipe_gives_no_traceback(shop):
    shop.write({"a.py": "import pickle\n" * 900})
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(shop.command("check"), cwd=shop.root, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (2, b"")


def test_a_warm_check_loads_no_heavy_library(shop):
    shop.write({"chesterton.toml": 'exclude = ["x/**"]\n', "a.py": "import pickle\n"}).run("check")
    imports = shop.run("check", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "chesterton.checks" in imports
    for library in (
        "pydantic",
        "chesterton.records.reader",
        "tree_sitter",
        "ast_grep_py",
        "lsprotocol",
        "mcp",
        "wcmatch",
    ):
        assert f" {library}\n" not in imports


def test_doctor_reports_logs_base_and_dead_rules(shop):
    assert shop.run("doctor").returncode == 0
    shop.write({"DECISION_LOG.md": LOG + "- Forbid text: `(`\n"})
    state, done = shop.json("doctor"), shop.run("doctor")
    assert state["logs"] == [{"path": "DECISION_LOG.md", "kind": "decision", "entries": 1, "active": 1, "rules": 3}]
    assert (state["base"], state["hooks"]) == (shop.git("rev-parse", "HEAD").strip(), [])
    assert state["grammars"]["python"] == ""
    assert done.returncode == 1 and "DECISION_LOG.md:5: DEC-0001 has a rule that cannot work" in done.stdout
