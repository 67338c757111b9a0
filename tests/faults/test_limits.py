"""Past a limit comes a clear refusal. The caps on memory and processor time only stop a runaway."""

import resource

import pytest

from chesterton.model import limits

LOG = "## DEC-0001: Rules\n- Forbid code: `eval($$$)`\n- Forbid import: `pickle`\n"


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))
    resource.setrlimit(resource.RLIMIT_CPU, (30, 30))


def findings(repo):
    return [(found["code"], found["message"]) for found in repo.json("check", preexec_fn=cap)["findings"]]


def test_a_log_past_the_limit(repo):
    ((code, message),) = findings(repo.commit({"DECISION_LOG.md": LOG + "words\n" * (limits.MAX_LOG_BYTES // 5)}))
    assert code == "bad-rule" and "8 MiB" in message


@pytest.mark.parametrize(("size", "cause"), [(limits.MAX_SOURCE_BYTES, "2 MiB"), (limits.MAX_FILE_BYTES, "32 MiB")])
def test_a_source_file_past_a_limit(repo, size, cause):
    repo.commit({"DECISION_LOG.md": LOG}).write({"big.py": "eval(a)\n" * (size // 8 + 1)})
    ((code, message),) = findings(repo)
    assert code == "not-checked" and cause in message


def test_deep_nesting(repo):
    def nested(value):
        return "X = " + "[" * 50_000 + value + "]" * 50_000 + "\n"

    repo.commit({"DECISION_LOG.md": LOG + "- Protect: `a.js::X`\n", "a.js": "const " + nested("1")})
    ((code, message),) = findings(repo.write({"a.js": "const " + nested("2")}))
    assert code == "not-checked" and "nest" in message


@pytest.mark.parametrize("glob", ["{a,b}" * 40, "{1..99999999}", "*a" * 40 + "b", "**/a/" * 40 + "b"])
def test_a_glob_that_would_explode(repo, glob):
    repo.commit({"DECISION_LOG.md": LOG + f"- Files: `{glob}`\n", "a/" * 50 + "a" * 200: ""})
    assert [code for code, _ in findings(repo)] == ["bad-rule"]


def test_an_expression_that_would_backtrack(repo):
    assert (
        findings(repo.commit({"DECISION_LOG.md": LOG + "- Forbid text: `(a+)+$`\n", "a.txt": "a" * 99_999 + "!"})) == []
    )


def test_binary_files_are_quiet_unless_they_claim_to_be_source(repo):
    files = {"logo.png": b"\x89PNG\0TODO", "wide.py": "import pickle\n".encode("utf-16")}
    ((code, message),) = findings(repo.commit({"DECISION_LOG.md": LOG + "- Forbid text: `TODO`\n", **files}))
    assert code == "not-checked" and "UTF-8" in message


def test_a_minified_file_gives_a_short_excerpt(repo):
    repo.commit({"DECISION_LOG.md": LOG, "app.min.js": "a=f(b);" * 60_000 + "eval(c);" + "a=f(b);" * 60_000})
    output = repo.run("check", preexec_fn=cap).stdout
    assert "eval(c)" in output and "app.min.js:1:420001" in output and len(output) < 1000
