"""Logs as people really type them, and logs that have been mangled."""

import random
import re

import pytest

from tests.support.log_laws import check_reading, check_writing
from tests.support.logs import SHAPES, read

LOG = """\
## DEC-0012: Settings stay in TOML
- Status: superseded by DEC-0013 (2026-03-25)
- Context: Old sites ship it.
- Files: src/config/**, `src/a.py::A.b`
- Forbid import: `yaml`, `toml` in `src/**`

## DEC-0013: 订单接口禁止重试
- 状态: 已生效 (2026-03-25)
- 背景: 重试会触发限流。
- 约束: 不引入 tenacity。
- 关联文件: src/api/client.ts, src/b.ts
- 禁止依赖: tenacity, retry
- 有效期至: 2026-03-25
"""
LABEL = r"(?m)^- ([^:]+): "
HABITS = {
    "upper-case labels": lambda text: re.sub(LABEL, lambda label: label[0].upper(), text),
    "lower-case ids": lambda text: text.replace("DEC-00", "dec-"),
    "full-width marks": lambda text: (
        text.translate({ord("("): "（", ord(")"): "）"}).replace(": ", "：").replace(", ", "，")
    ),
    "enumeration commas": lambda text: text.replace(", ", "、"),
    "full-width hyphens in ids": lambda text: text.replace("DEC-", "DEC－"),
    "no spaces": lambda text: text.replace(": ", ":").replace(", ", ",").replace("## ", "##"),
    "no space after bullets": lambda text: text.replace("\n- ", "\n-"),
    "more spaces": lambda text: text.replace(": ", "  :   ").replace("\n", "  \n"),
    "tabs": lambda text: text.replace(": ", ":\t").replace("- ", "-\t"),
    "no-break spaces": lambda text: text.replace(": ", ":\xa0").replace("- ", "-\xa0").replace("## ", "##\xa0"),
    "ideographic spaces": lambda text: text.replace(": ", "：　").replace("## ", "##　"),
    "indented": lambda text: text.replace("\n- ", "\n    - "),
    "blank lines": lambda text: text.replace("\n", "\n\n\n"),
    "bold labels": lambda text: re.sub(LABEL, r"* **\1:** ", text),
    "no bullets": lambda text: text.replace("\n- ", "\n"),
    "numbered fields": lambda text: text.replace("\n- ", "\n1. "),
    "quoted fields": lambda text: text.replace("\n- ", "\n> - "),
    "bold headings": lambda text: re.sub("## (.*)", r"#### **\1** ##", text),
    "title lines": lambda text: "---\ntitle: Log\n---\nExported 2026-04-01\n\n# Decisions\n\nStatus: draft\n\n" + text,
    "dividers": lambda text: text.replace("\n\n", "\n---\n"),
    "other dates": lambda text: text.replace("2026-03-25", "2026年3月25日", 1).replace("2026-03-25", "25 March 2026"),
    "no last line end": str.rstrip,
}


def meaning(text):
    log = read(text)
    assert not log.problems
    return [
        (
            (entry.key, entry.title, entry.status, entry.date, entry.until, entry.reason, len(entry.superseded_by)),
            [target[:2] for target in entry.files],
            [(rule.kind, rule.value, [target.path for target in rule.scope]) for rule in entry.rules],
            [prohibition.names for prohibition in entry.prohibitions],
        )
        for entry in log.entries
    ]


@pytest.mark.parametrize("habit", HABITS)
def test_typing_habits_change_nothing(habit):
    assert HABITS[habit](LOG) != LOG
    assert meaning(HABITS[habit](LOG)) == meaning(LOG)


@pytest.mark.parametrize("seed", range(4))
def test_a_mangled_log_is_read_and_written_safely(seed):
    chance = random.Random(seed)
    texts = [LOG, *(text for _, text, _ in SHAPES.values())]
    for _ in range(60):
        raw = chance.choice(texts).encode()
        for _ in range(chance.randint(1, 5)):
            cut, other = chance.randrange(len(raw) + 1), chance.choice(texts).encode()
            raw = raw[:cut] + other[chance.randrange(len(other)) :][:30] + raw[cut + chance.choice((0, 9)) :]
        path = chance.choice(("DECISION_LOG.md", "FAILURES.md", "adr/0001-a.md"))
        check_reading(path, raw)
        check_writing(path, raw, "Pin it")
