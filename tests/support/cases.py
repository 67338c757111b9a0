"""Reads changes to a project, with the findings that they must raise, from `diff` blocks in Markdown.

    === src/a.py                a file; `+path` is new, `-path` is deleted, `old -> new` is renamed
     import json                a line of both the base and now
    -import toml                a line of the base
    +import yaml  <~ code       a line of now, on which a finding with this code starts

A `<~` on a file's heading means a finding anywhere in it, and `code:severity` checks the severity too. A block marked
`given` lends its files to the blocks after it. `committed` commits the change first, `branch` also makes the earlier
commit the base, and `new` is `check --new`.
"""

import re
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt


class Expected(NamedTuple):
    path: str
    line: int | None
    code: str
    severity: str


class Case(NamedTuple):
    name: str
    options: frozenset[str]
    base: dict[str, str]
    now: dict[str, str]
    expected: list[Expected]

    @property
    def change(self):
        gone = dict.fromkeys(self.base.keys() - self.now.keys())
        return gone | {path: text for path, text in self.now.items() if self.base.get(path) != text}


def read_cases(page: Path):
    tokens = MarkdownIt().parse(page.read_text(encoding="utf-8"))
    given, name = {}, ""
    for number, token in enumerate(tokens):
        if token.type == "heading_open":
            name = tokens[number + 1].content
        elif token.type == "fence" and token.info.split()[:1] == ["diff"]:
            case = parse_case(f"{page.stem}: {name}", token.content, token.info.split()[1:], given)
            if "given" in case.options:
                given = parse_case("", token.content).base
            else:
                yield case


def parse_case(name, text, options=(), given=None):
    base, now, expected = dict(given or {}), dict(given or {}), []
    for heading, body in re.findall(r"(?m)^=== (.*)\n((?:(?!=== ).*\n)*)", text):
        heading, marks = _marks(heading)
        old, _, new = heading.lstrip("+-").partition(" -> ")
        new = new or old
        expected += [Expected(new, None, *mark) for mark in marks]
        before, after = [], []
        for line in body.split("\n")[:-1]:
            assert line[:1] in " +-", f"{name}: {line!r} starts with none of ' ', '+' and '-'"
            content, marks = _marks(line[1:])
            before += [content + "\n"] if line[:1] != "+" else []
            after += [content + "\n"] if line[:1] != "-" else []
            expected += [Expected(new, len(after), *mark) for mark in marks]
        lent = now.pop(old, "")
        if not heading.startswith("+"):
            base[old] = "".join(before) if body else lent
        if not heading.startswith("-"):
            now[new] = "".join(after) if body else lent
    return Case(name, frozenset(options), base, now, expected)


def _marks(line):
    content, arrow, codes = line.partition("<~")
    return content.rstrip() if arrow else content, [
        code.strip().partition(":")[::2] for code in codes.split(",") if arrow
    ]


def mismatches(case, findings):
    """`findings` are in the shape of `check --format json`."""
    left, problems = list(findings), []
    for wanted in sorted(case.expected, key=lambda wanted: wanted.line is None):
        found = next((finding for finding in left if _meets(finding, wanted)), None)
        if found:
            left.remove(found)
        else:
            problems.append(f"missing {wanted.code} at {wanted.path}:{wanted.line or ''}")
    return problems + [f"unexpected {f['code']} at {f['path']}:{f['line']}: {f['message']}" for f in left]


def _meets(finding, wanted):
    return (
        (finding["path"], finding["code"]) == (wanted.path, wanted.code)
        and wanted.line in (None, finding["line"])
        and wanted.severity in ("", finding["severity"])
    )
