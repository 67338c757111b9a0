import json

import pytest
import tomlkit
from hypothesis import given
from hypothesis import strategies as st

from chesterton.syntax.manifests.names import is_manifest, same_package
from chesterton.syntax.manifests.read import read_dependencies


def declared(path, source):
    """The names in order, with `?` after those that are not runtime dependencies. Each span must be just its name."""
    text = source.encode()
    facts = read_dependencies(path, text)
    assert (facts.unknown, facts.errors) == ("", ())
    assert [one.span.of(text) for one in facts.dependencies] == [one.name for one in facts.dependencies]
    return " ".join(one.name + ("" if one.runtime else "?") for one in facts.dependencies)


def test_the_standard_tables_of_pyproject():
    source = '''
[build-system]
requires = ["hatchling"]
[project]
name = "not-a-dependency"  # 说明
description = """
dependencies = ["in-a-string"]
"""
keywords = ["yaml"]
dependencies = [
  "PyYAML>=6",  # "commented-out",
  'ruamel.yaml[jinja2] ; python_version < "3.13"',
  " direct @ https://example.com/other-1.0.zip",
]
optional-dependencies.fast = ["orjson (>=3)"]
[dependency-groups]
dev = ["pytest", {include-group = "lint"}]
[tool.deptry]
dependencies = ["elsewhere"]
'''
    assert declared("pyproject.toml", source) == "hatchling? PyYAML ruamel.yaml direct orjson? pytest?"


def test_the_tables_of_python_tools():
    source = """
[tool.poetry.dependencies]
python = "^3.11"
"zope.interface" = "*"
extra = {version = "1", optional = true}
split = [{version = "1", python = "<3.12"}, {version = "2", python = ">=3.12"}]
[tool.poetry.dependencies.long]
git = "https://example.com/long.git"
[tool.poetry.group.main.dependencies]
main = "1"
[tool.poetry.group.test.dependencies]
pytest = "9"
[tool.pdm.dev-dependencies]
lint = ["ruff", "-e file:///local#egg=mine"]
[tool.uv]
dev-dependencies = ["mypy"]
[tool.hatch.envs.docs]
dependencies = ["sphinx"]
"""
    assert (
        declared("pyproject.toml", source) == "zope.interface extra? split long main pytest? ruff? mine? mypy? sphinx?"
    )


def test_a_requirement_with_escapes_is_marked_whole():
    text = rb'project.dependencies = ["tomli; python_version < \"3.11\""]'
    [found] = read_dependencies("pyproject.toml", text).dependencies
    assert (found.name, found.span.of(text)) == ("tomli", r"tomli; python_version < \"3.11\"")


def test_requirements():
    source = """# not-this \\
Django>=5.2  # 中文 nor-this
  Ruamel_YAML == 0.18
-r other.txt
--index-url https://example.com/simple-1.zip
hashed==1 \\
    --hash=sha256:00
-e .
-e git+https://example.com/a.git#egg=from-git
https://example.com/from_wheel-1.0-py3-none-any.whl
./vendor/folder
archive-2.0.tar.gz
bare
"""
    assert declared("requirements.txt", source) == "Django Ruamel_YAML hashed from-git from_wheel archive bare"


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("requirements/prod.txt", "a"),
        ("tools/latest/requirements.txt", "a"),
        ("requirements-dev.txt", "a?"),
        ("test_requirements.txt", "a?"),
        ("docs/requirements.txt", "a?"),
    ],
)
def test_the_name_of_a_requirements_file_says_what_it_is_for(path, expected):
    assert declared(path, "a") == expected


def test_an_unreadable_requirement_leaves_the_others():
    text = "<<<<<<< HEAD\na==1\nb＝＝2\n".encode()
    facts = read_dependencies("requirements.txt", text)
    assert [one.name for one in facts.dependencies] == ["a"]
    assert [span.of(text) for span in facts.errors] == ["<<<<<<< HEAD", "b＝＝2"]


def test_package_json():
    source = """{
  "description": "日期 moment \\"dependencies\\": {",
  "scripts": {"dependencies": "x"},
  "dependencies": {"@scope/a": "^1", "dates": "npm:moment@2", "//": "a comment"},
  "devDependencies": {"vitest": "3", "b": "npm:@scope/b"},
  "peerDependencies": {"react": "*"},
  "optionalDependencies": {"fsevents": "*"},
  "overrides": {"pinned": "1"},
  "nested": [{"dependencies": {"no": "1"}}, 1.5e3, null]
}"""
    assert declared("web/package.json", source) == "@scope/a moment vitest? @scope/b? react fsevents"


def test_go_mod():
    source = """module example.com/app // require example.com/no v1
go 1.23
require example.com/single v1.0.0
require(
\t// example.com/commented v1
\t"example.com/quoted" v1.0.0
\texample.com/deep/v2 v2.1.0 // indirect
)
require ()
exclude (
\texample.com/excluded v1.0.0
)
retract [v1.0.0, v1.1.0]
replace example.com/single => example.com/fork v1.0.1
replace example.com/quoted v1.0.0 => example.com/quoted v1.0.1
replace example.com/deep/v2 => ../deep
"""
    assert declared("go.mod", source) == "example.com/single example.com/quoted example.com/deep/v2? example.com/fork?"


def test_cargo():
    source = """
[package]
name = "app"
published = 2026-01-01 10:00:00Z
[dependencies]
serde.version = "1"
serde.features = ["derive"]
yaml = {
  package = "serde_yaml",  # TOML 1.1
}
[dependencies.tokio]
version = "1"
[dev-dependencies]
insta = "1"
[build-dependencies]
cc = "1"
[target.'cfg(target_os = "linux")'.dependencies]
libc = "0.2"
[workspace.dependencies]
shared = "1"
[[bin]]
name = "app"
"""
    assert declared("Cargo.toml", source) == "serde serde_yaml tokio insta? cc? libc shared?"


@pytest.mark.parametrize(
    ("path", "source", "why"),
    [
        ("package.json", '{\n"dependencies": {"a": "1",}}', "not valid JSON (line 2)"),
        ("package.json", '{"a": "\\q"}', "not valid JSON"),
        ("package.json", "{} {}", "not valid JSON"),
        ("package.json", "[" * 10_000, "nested more than"),
        ("pyproject.toml", '[project]\ndependencies = ["a"，"b"]', "not valid TOML (line 2)"),
        ("pyproject.toml", '[project]\ndependencies = ["a"\n', "not valid TOML"),
        ("pyproject.toml", "a = 1 b = 2", "not valid TOML"),
        ("Cargo.toml", "[dependencies]\n<<<<<<< HEAD\n", "not valid TOML (line 2)"),
        ("Cargo.toml", "[" + "a." * 10_000 + "a]\nb = 1", "nested more than"),
        ("go.mod", "require (\n\ta v1\n", "never closed"),
        ("go.mod", "require (\n<<<<<<< HEAD\n)", "line 2"),
        ("requirements.txt", "a\n" * 60_000, "more than 50,000 lines"),
        ("package.json", "[" + "1," * 60_000, "more than 50,000 keys and values"),
        ("go.mod", "require a", "line 1"),
    ],
    ids=lambda value: value[:30],
)
def test_a_broken_manifest_is_unknown(path, source, why):
    facts = read_dependencies(path, source.encode())
    assert why in facts.unknown and facts.dependencies == ()


@pytest.mark.parametrize("source", ["", "[]", '"a"', '{"dependencies": ["a"]}', '{"dependencies": null}'])
def test_a_manifest_of_another_shape_declares_nothing(source):
    assert declared("package.json", source) == ""


ALPHABET = st.sampled_from("a1 \"'\\\n#[]{}=,.中")
VALUES = st.recursive(
    st.text(ALPHABET) | st.integers(-9, 9) | st.booleans() | st.floats(allow_nan=False, allow_infinity=False),
    lambda values: st.lists(values, max_size=3) | st.dictionaries(st.text(ALPHABET), values, max_size=3),
    max_leaves=6,
)


@given(VALUES)
def test_no_valid_neighbour_disturbs_the_dependencies(value):
    document = {"before": value, "dependencies": {"a": "1"}, "after": value}
    assert declared("package.json", json.dumps(document, ensure_ascii=False)) == "a"
    assert declared("Cargo.toml", tomlkit.dumps(document)) == "a"


def test_which_files_are_manifests():
    assert all(map(is_manifest, ["a/Cargo.toml", "go.mod", "Requirements.txt", "dev-requirements.txt"]))
    assert not any(map(is_manifest, ["package-lock.json", "go.sum", "requirements.md", "notes.txt", "go.mod/a"]))


@pytest.mark.parametrize(
    ("ecosystem", "written", "name", "same"),
    [
        ("python", "ruamel.yaml", "Ruamel_YAML", True),
        ("python", "pyyaml>=6", "PyYAML", True),
        ("python", "yaml", "pyyaml", False),
        ("npm", "Moment", "moment", True),
        ("npm", "@aws-sdk/*", "@aws-sdk/client-s3", True),
        ("npm", "@scope/a@2", "@scope/a", True),
        ("npm", "lodash.get", "lodash-get", False),
        ("npm", "jsonstream", "JSONStream", False),
        ("npm", "moment", "moment-timezone", False),
        ("cargo", "serde-yaml", "Serde_yaml", True),
        ("go", "example.com/a", "example.com/a/v2", True),
        ("go", "gopkg.in/yaml", "gopkg.in/yaml.v3", True),
        ("go", "example.com/a/v2", "example.com/a/v3", False),
        ("go", "example.com/a", "example.com/A", False),
    ],
)
def test_names_compare_as_their_ecosystem_compares_them(ecosystem, written, name, same):
    assert same_package(ecosystem, written, name) is same
