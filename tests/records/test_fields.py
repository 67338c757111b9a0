"""What an entry's fields mean."""

import pytest

from chesterton.records.ids import citation_keys, find_citations, id_prefix
from chesterton.records.labels import key_of, language_of_log, spellings
from tests.support.logs import entry_with, read


def places(targets):
    return [f"{target.path}::{target.symbol}" if target.symbol else target.path for target in targets]


@pytest.mark.parametrize(
    "written",
    [
        "- Files: src/__init__.py",
        "Files:src/__init__.py",
        "* **Related files:** `src/__init__.py`",
        "+ **RELATED FILES**: ./src/__init__.py.",
        "**File(s).** src\\__init__.py",
        "*Files:* [the package](src/__init__.py)",
        "- 关联文件：src/__init__.py。",
        "-　**相关文件**　：src/__init__.py",
        "- 关联文件 / Files: `src/__init__.py`（入口）",
        "> Files : `src/__init__.py:12`",
        "- Files:\n  - `src/__init__.py` — calls `setup()`, once",
        "Files:\n\n- src/__init__.py\n\nAnd then prose.",
        "### Files\n\n`src/__init__.py`\n\n### Other\n\n`b.py`",
        "| **Files** | `src/__init__.py` |",
        "- Files: `src/__init__.py`\n- a remark on `b.py`",
        "**Date:** 2026-01-05 · **Files:** `src/__init__.py`",
        "- Context: Long\n  - Files: `src/__init__.py`",
    ],
)
def test_a_field_in_any_dress(written):
    assert places(entry_with(written).files) == ["src/__init__.py"]


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("a.py、b/，c/**; Makefile", ["a.py", "b/", "c/**", "Makefile"]),
        ("`a.py`,\n  `b.py` and c.py", ["a.py", "b.py", "c.py"]),
        ("a.py b.py", ["a.py", "b.py"]),
        ("src/{a,b}.ts, app/(shop)/[id]/page.tsx", ["src/{a,b}.ts", "app/(shop)/[id]/page.tsx"]),
        ("docs/user guide.md", ["docs/user guide.md"]),
        ("`a.py::A.b`, `a.go#f`, `a.rs::A::b`, `a.py::f()`", ["a.py::A.b", "a.go::f", "a.rs::A.b", "a.py::f"]),
        ("a.py::A.b, a.py#L10-L20", ["a.py::A.b", "a.py"]),
        ("`a.py` (see `b.py`), c.py (new)", ["a.py", "c.py"]),
        ("None.", []),
        ("无", []),
        ("all of the backend", []),
    ],
)
def test_items_of_files(value, expected):
    assert places(entry_with(f"- Files: {value}").files) == expected


@pytest.mark.parametrize(
    ("field", "expected"),
    [
        ("Forbid import: `yaml`, `ruamel.yaml` in `src/**`", [("yaml", ["src/**"]), ("ruamel.yaml", ["src/**"])]),
        ("Forbid import: yaml, toml in src/**, a.py::f", [(name, ["src/**", "a.py::f"]) for name in ("yaml", "toml")]),
        ("禁止导入：`yaml`、`toml` 在 `src/`", [("yaml", ["src/"]), ("toml", ["src/"])]),
        ("Forbid import: `a` in `x/`; `b`", [("a", ["x/"]), ("b", [])]),
        ("Forbidden imports:\n  - `a` in `x/`\n  - `b`", [("a", ["x/"]), ("b", [])]),
        ("Forbid import: `yaml` (use `tomllib`)", [("yaml", [])]),
        ("Forbid import: `yaml`, use `tomllib` instead", [("yaml", [])]),
        ("Forbid import: node:fs, @aws-sdk/*", [("node:fs", []), ("@aws-sdk/*", [])]),
        ("Forbid import: none", []),
        ("Forbid code: `f($A, $B)`, `for $X in $Y: $$$`", [("f($A, $B)", []), ("for $X in $Y: $$$", [])]),
        ("Forbid code: f($A, $B) in `src/`", [("f($A, $B)", ["src/"])]),
        ("Forbid code: `` sh`$$$` ``", [("sh`$$$`", [])]),
        ("Forbid text: `a\\\\`, `b|c`", [("a\\\\", []), ("b|c", [])]),
        ("Protect code: in `a.py::f`\n  ```py\n  if a:\n\n      # b\n  ```", [("if a:\n\n    # b", ["a.py::f"])]),
        ("Protect code:\n\n```\n- Files: x\n```\n  in `a.py`", [("- Files: x", ["a.py"])]),
        ("Protect code: ```py\n  a = 1\n  ```", [("a = 1", [])]),
    ],
)
def test_rules_and_their_scopes(field, expected):
    assert [(rule.value, places(rule.scope)) for rule in entry_with(f"- {field}").rules] == expected


def test_rules_that_name_paths_or_lists():
    entry = entry_with("""\
        - Protect: `a.py::f`, b.py
        - Forbid file: `**/*.ini`
        - Change together: `api.yaml` -> `client/**`, `docs.md`
        - Allow only dependency: `a`
        - Allow only dependency: b
        - Allow only dependency: none in `lib/`
        - Except: `tests/`
    """)
    assert [(r.kind, places(r.targets), places(r.followers), r.allowed) for r in entry.rules] == [
        ("protect", ["a.py::f"], [], ()),
        ("protect", ["b.py"], [], ()),
        ("forbid-file", ["**/*.ini"], [], ()),
        ("change-together", ["api.yaml"], ["client/**", "docs.md"], ()),
        ("allow-only-dependency", [], [], ("a", "b")),
        ("allow-only-dependency", [], [], ()),
    ]
    assert places(entry.excepts) == ["tests/"]
    assert not entry.mentions


@pytest.mark.parametrize("kind", ["decision", "failure"])
@pytest.mark.parametrize("language", ["en", "zh"])
def test_offered_labels_are_read_back(kind, language):
    assert all(
        key_of(label) == key and label.isascii() == (language == "en") for key, label in spellings(kind, language)
    )


@pytest.mark.parametrize(
    ("status", "values"),
    [
        (
            "active",
            ["Accepted — 2026-01-05", "✅ 已实施", "Local review pending", "Accepted; supersedes DEC-3", "Open-ended"],
        ),
        (
            "active",
            ["Partially superseded by DEC-3", "Accepted; superseded by DEC-3 for logs only", "部分被 DEC-3 取代"],
        ),
        ("proposed", ["Proposed", "DRAFT", "⚠️ 待确认", "on hold"]),
        (
            "superseded",
            ["**Superceded**", "~~Accepted~~ Superseded", "Accepted, later superseded by D-2", "已被 DEC-3 取代"],
        ),
        ("deprecated", ["`deprecated`", "Reverted by DEC-3", "已废弃（2026-01-05）"]),
        ("rejected", ["Rejected", "已否决"]),
        ("expired", ["expired", "已过期"]),
    ],
)
def test_status_words(status, values):
    assert [entry_with(f"- Status: {value}").status for value in values] == [status] * len(values)


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("## ~~DEC-1: Keep it~~\n- Status: Accepted", "superseded"),
        ("## DEC-1: Keep it (superseded by DEC-2)", "superseded"),
        ("## DEC-1: [Deprecated] Keep it", "deprecated"),
        ("## Rejected\n### DEC-1: Keep it", "rejected"),
        ("## Rejected\n### DEC-1: Keep it\n- Status: accepted", "active"),
        ("## DEC-1: Keep it\n- Superseded by: DEC-2", "superseded"),
        ("## DEC-1: Keep it\n- Superseded by: none\n- Rejected: YAML", "active"),
        ("## DEC-1: Keep it\n- Options:\n  - YAML\n    - Status: rejected", "active"),
    ],
)
def test_status_from_elsewhere(text, status):
    assert [(entry.title, entry.status) for entry in read(text).entries] == [("Keep it", status)]


def test_an_open_failure_is_in_force():
    assert read("## F-1: Bug\n- Status: open", "FAILURES.md").entries[0].status == "active"


@pytest.mark.parametrize(
    "date",
    [
        "2026-03-25",
        "2026/3/25",
        "2026年3月25日",
        "March 25th, 2026",
        "25 Mar 2026",
        "25.03.2026",
        "3/25/2026",
        "２０２６－０３－２５",
    ],
)
def test_date_spellings(date):
    entry = entry_with(f"- Status: active ({date})\n- Until: {date}")
    assert entry.date == entry.until == "2026-03-25"


@pytest.mark.parametrize(
    ("value", "retired", "see_also"),
    [
        ("DEC-2, `dec-0003` and D4.", ("DEC-2", "dec-0003", "D4"), ()),
        ("[Use YAML](0002-use-yaml.md)", ("0002",), ()),
        ("2026-01-05-keep-toml", ("2026-01-05-keep-toml",), ()),
        ("`keep-toml`", ("keep-toml",), ()),
        ("The retry part of DEC-2 only", (), ("DEC-2",)),
        ("None.", (), ()),
    ],
)
def test_only_a_list_of_ids_supersedes(value, retired, see_also):
    entry = entry_with(f"- Supersedes: {value}")
    assert (entry.supersedes, entry.see_also) == (retired, see_also)


def test_the_remaining_fields():
    entry = entry_with("""\
        - Status: superseded by DEC-0009
        - Context: Old sites
          still run it.
        - Severity: Warning
        - 可豁免: 否
        - Pinned: yes
        - Private: true
        - Source: review
        - Amended:
          - 2026-01-05 one
          - 2026-01-06 two
    """)
    assert (entry.superseded_by, entry.reason, entry.source) == (("DEC-0009",), "Old sites still run it.", "review")
    assert (entry.severity, entry.waivable, entry.pinned, entry.private) == ("warning", False, True, True)
    assert entry.amendments == ("2026-01-05 one", "2026-01-06 two")


def test_mentions_are_words_that_look_like_files():
    entry = entry_with("""\
        - Context: See src/a.py, `b.go#f` and [notes](docs/n.md), e.g. https://example.com/x.py or `foo()` in v1.2.
        - Evidence: 见c.ts。Run `python tools/d.py`.
        ```
        hidden.py
        ```
    """)
    assert places(entry.mentions) == ["src/a.py", "b.go::f", "docs/n.md", "c.ts", "tools/d.py"]


@pytest.mark.parametrize(
    ("field", "expected"),
    [
        ("Constraints: No YAML dependency; keep using tomlkit.", [("No YAML dependency", ("yaml",))]),
        ("Decision: Use httpx instead of `ruamel.yaml`, always.", [("instead of `ruamel.yaml`", ("ruamel.yaml",))]),
        ("约束: 禁止迁移到 YAML，继续用 tomlkit。", [("禁止迁移到 YAML", ("yaml",))]),
        ("Decision: Do not replace toml with yaml.", [("Do not replace toml with yaml", ("yaml",))]),
        ("Lesson: No pandas in polars code.", [("No pandas in polars code", ("pandas",))]),
        ("Constraints: Never bypass pydantic. 不要移除 tenacity。不同于 numpy。", []),
        ("Decision: Use not only attrs. There is no logging yet.", []),
        ("Context: We have no YAML.", []),
        ("Decision: **DON'T** use `Bun.$` or `node:fs`.", [("DON'T use `Bun.$` or `node:fs`", ("node:fs",))]),
        ("Decision: Never import `$` from `bun`. Pass `--x no yaml`.", []),
    ],
)
def test_prohibiting_clauses(field, expected):
    assert list(entry_with(f"- {field}").prohibitions) == expected


def test_spellings_of_one_id_share_a_key():
    assert {citation_keys(written) for written in ["DEC-7", "dec-0007", "DEC7", "DEC‑007"]} == {("DEC-7",)}
    assert citation_keys("ADR #24") == ("ADR-24", "24")


@pytest.mark.parametrize(
    ("entry", "code", "cited"),
    [
        ("DEC-0001", "见DEC-12，dec-3. Not Dec-24, 07-DEC-2024, CODEC-1 or DEC-1x2", ["DEC-12", "dec-3"]),
        ("D-001", "(D-002) not D3 or d-4", ["D-002"]),
        ("D1", "(D31) not d3 or 3D4", ["D31"]),
        ("0003", "ADR 24, ADR-0003, DECISION_LOG.md §9, not RFC §2 or 24", ["ADR 24", "ADR-0003", "§9"]),
        ("keep-toml-2", "keep-toml-2", []),
    ],
)
def test_citations(entry, code, cited):
    found = find_citations(code.encode(), {id_prefix(entry)})
    assert [written for written, _ in found] == [span.of(code.encode()) for _, span in found] == cited


def test_language_goes_by_the_prose():
    assert language_of_log("## DEC-1: 保留 TOML 与 loader\n- Files: src/config/loader.py 不变") == "zh"
    assert language_of_log("## DEC-1: Keep the label 状态 as it is in all of the forms") == "en"


def test_the_reason_is_prose():
    context = "### Context\n\n| a | b |\n|---|---|\n\n```\nx\n\ny\n```\n\nOld sites\nneed it.\n\nMore."
    assert entry_with(context).reason == "Old sites need it."


def test_a_purpose_or_a_description_rules_nothing_out():
    entry = entry_with("- Decision: Never use pickle to cache HTTP replies. Bash may not exist on Alpine.")
    assert [prohibition.names for prohibition in entry.prohibitions] == [("pickle",)]


def test_chinese_exceptions_and_full_width_names():
    entry = entry_with("- 约束: 不使用 YAML 以外的格式，禁止使用ＸＭＬ")
    assert [prohibition.names for prohibition in entry.prohibitions] == [("xml",)]


def test_methods_as_their_languages_write_them():
    entry = entry_with("- Files: `a.go::(*Store).Close`, `a.rb::Store#close`, `a.js::Store.#own`")
    assert places(entry.files) == ["a.go::Store.Close", "a.rb::Store.close", "a.js::Store.#own"]


def test_an_arrow_inside_one_code_span():
    (rule,) = entry_with("- Change together: `a.py -> b.md`").rules
    assert (places(rule.targets), places(rule.followers)) == (["a.py"], ["b.md"])


def test_a_label_that_says_nothing_is_no_slip():
    assert read("## DEC-0001: One\n- Protection: none\n").problems == ()
