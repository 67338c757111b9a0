import json

import pytest

LOG = """\
## DEC-0001: 100% safe ##[error]forged \x1b[2J [click](http://example.invalid) {0}
- Context: first
  ::error::forged
- Forbid text: `TODO`
"""


@pytest.fixture
def nested(repo):
    files = {"chesterton.toml": "", "DECISION_LOG.md": LOG, "a, b.txt": "::error::TODO ##[group]\n"}
    return repo.commit({f"app/{path}": text for path, text in files.items()})


def test_github_annotations_start_at_the_top_of_the_repository(nested):
    done = nested.run("check", "--format", "github", cwd="app")
    (line,) = done.stdout.splitlines()
    assert line.startswith("::error file=app/a%2C b.txt,line=1,endLine=1,col=10,endColumn=14,title=forbidden-text ")
    assert "100%25 safe" in line and done.returncode == 1


@pytest.mark.parametrize("format", ["text", "json", "github", "sarif"])
def test_a_repositorys_text_gives_the_runner_no_order(nested, format):
    output = nested.run("check", "--format", format, cwd="app").stdout
    assert "forged" in output and "##[" not in output and "\x1b" not in output
    assert sum(line.lstrip().startswith("::") for line in output.splitlines()) == (format == "github")


def test_json_keeps_the_text_exactly(nested):
    assert "##[error]forged" in nested.json("check", cwd="app")["findings"][0]["message"]


def test_sarif(nested):
    log = json.loads(nested.run("check", "--format", "sarif", cwd="app").stdout)
    (run,) = log["runs"]
    (result,) = run["results"]
    assert (log["version"], run["columnKind"], result["level"]) == ("2.1.0", "unicodeCodePoints", "error")
    assert run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == result["ruleId"] == "forbidden-text"
    place = result["locations"][0]["physicalLocation"]
    assert place["artifactLocation"]["uri"] == "app/a%2C%20b.txt"
    assert place["region"] == {"startLine": 1, "startColumn": 10, "endLine": 1, "endColumn": 14}
    assert "[click](" not in result["message"]["text"] and "{{0}}" in result["message"]["text"]
