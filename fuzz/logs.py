"""Fuzzes the log reader and writer: `pip install atheris`, then `python fuzz/logs.py -max_total_time=600`.

No log may raise or hang, every span must lie in the text, and line ends must change nothing. A record that is added
must be one more entry, with every old byte kept.
"""

import sys
import tempfile
from pathlib import Path

import atheris

sys.path.insert(0, str(Path(__file__).parents[1]))
with atheris.instrument_imports(include=["chesterton"]):
    from tests.support.log_laws import check_reading, check_writing
    from tests.support.logs import SHAPES

PATHS = ("DECISION_LOG.md", "FAILURES.md", "adr/0001-a.md")
RULES = """---
id: A-01
title: "T"
files: ["a/**"]
---
## ~~DEC-1：标题~~ (superseded by [D-2](0002-b.md))
- **状态 / Status**: 已生效（2026年1月5日） | Until: 5 Jan 2027
- Protect: `a.py::A.b`, b#c (d)
- Forbid import: `a`、b in `c/{d,e}`
- Change together: a/ -> b/
- Supersedes: D-3, `a-b`
- Decision: No yaml, see c/d.py. <!-- e --> &#65; \\*
- Protect code: in `a`
  ```py
  a = 1
  ```
"""
WORDS = [
    *[
        "\n",
        "\n\n",
        "## ",
        "### ",
        "- ",
        "1. ",
        "**",
        "`",
        "```",
        "~~",
        "|",
        "|---|---|\n",
        "<br>",
        "<!--",
        "-->",
        "---\n",
    ],
    *[
        "：",
        "（",
        "）",
        "、",
        "２",
        "İ",
        "ſ",
        "²",
        "§",
        "DEC-",
        "2026-01-05",
        "Decision",
        "Status: ",
        "Files: ",
        " in ",
    ],
]


def try_one(data: bytes) -> None:
    """The first byte picks the kind of log, and the last line is also the new record's title and reason."""
    path, raw = PATHS[data[0] % len(PATHS) if data else 0], data[1:]
    check_reading(path, raw)
    check_writing(path, raw, raw.rstrip().rpartition(b"\n")[2].decode(errors="ignore"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        corpus, words = Path(folder, "corpus"), Path(folder, "words")
        corpus.mkdir()
        seeds = [*((path, text) for path, text, _ in SHAPES.values()), *((path, RULES) for path in PATHS)]
        for number, (path, text) in enumerate(seeds):
            Path(corpus, str(number)).write_bytes(bytes([PATHS.index(path)]) + text.encode())
        escaped = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in WORDS)
        words.write_text("".join(f'"{word}"\n' for word in escaped))
        atheris.Setup(
            [sys.argv[0], "-timeout=10", "-max_len=800", f"-dict={words}", *sys.argv[1:], str(corpus)], try_one
        )
        atheris.Fuzz()
