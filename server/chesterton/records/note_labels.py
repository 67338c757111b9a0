"""The words that head a section of task notes, label a note's field or open a boot file."""

import re
from unicodedata import normalize

from chesterton.model.entry import NoteKind

# The first English and the first Chinese spelling are the ones that are written.
_SECTIONS: dict[NoteKind, tuple[str, str]] = {
    "goal": ("Goal|Goals|Objective|Objectives|Current goal|Current task", "目标|当前目标|任务目标|当前任务"),
    # What was decided for a task binds it as a fact does.
    "fact": (
        "Confirmed facts|Facts|Fact|Known facts|Findings|Conclusions|Conclusion|Constraints|Decisions made|Decisions",
        "已确认的事实|已确认事实|确认的事实|事实|已知事实|结论|约束|已做决策|已做的决策|已做出的决策",
    ),
    "note": ("Notes|Note|Open questions|Open question", "笔记|备注|未决问题|待解决问题"),
    "excluded": (
        "Excluded approaches|Excluded|Ruled out|Rejected approaches|Dead ends|Failed approaches",
        "已排除的方案|已排除方案|排除的方案|排除方案|已排除",
    ),
    "criterion": (
        "Done criteria|Criterion|Criteria|Done when|Definition of done|Acceptance criteria",
        "完成标准|验收标准|完成条件",
    ),
    "progress": ("Progress|Current progress|In progress|Done|Completed", "进度|当前进度|进展|已完成"),
    "next": ("Next step|Next steps|Next|To do|Todo|Tasks", "下一步|下一步计划|下一步行动|后续步骤|待办|待办事项"),
}
_FIELDS = {
    "date": ("Date", "日期"),
    "source": ("Source", "来源"),
    "files": ("Files|File|Related files", "关联文件|相关文件|文件"),
    "pinned": ("Pinned|Pin", "置顶|固定|钉住"),
    "private": ("Private", "私密|私有|隐私|保密"),
    "until": ("Until|Expires|Expiry|Expiry date|Valid until", "有效期至|有效期|过期时间|过期日期|失效日期|截止日期"),
    "applies": ("Applies to|Scope|Modules", "适用模块|适用范围|适用于|适用"),
    "spares": ("Does not apply to|Not for|Except", "不适用模块|不适用范围|不适用于|不适用"),
}
_KIND_OF = {word: kind for kind, pair in _SECTIONS.items() for word in "|".join(pair).lower().split("|")}
_KEY_OF = {word: key for key, pair in _FIELDS.items() for word in "|".join(pair).lower().split("|")}


def _readings(label: str) -> list[str]:
    """The label without numbering, emphasis and emoji, and each half of a bilingual one."""
    halves = re.split(r"[/()|、]|(?<=[a-z]) (?=[^\0-~])|(?<=[^\0-~]) (?=[a-z])", normalize("NFKC", label[:100]).lower())
    return [" ".join(re.findall(r"[^\W\d_]+", half)) for half in halves]


def kind_named(label: str) -> NoteKind | None:
    return next((_KIND_OF[reading] for reading in _readings(label) if reading in _KIND_OF), None)


def field_named(label: str) -> str:
    return next((_KEY_OF[reading] for reading in _readings(label) if reading in _KEY_OF), "")


def section_title(kind: NoteKind, language: str) -> str:
    return _SECTIONS[kind][language == "zh"].partition("|")[0]


def field_label(key: str, language: str) -> str:
    return _FIELDS[key][language == "zh"].partition("|")[0]


def split_label(line: str) -> tuple[str, str]:
    """`- **Label:** value` as its label and its value. The label is empty if the line has none."""
    found = re.match(r"[\s>]*(?:[-*+]\s+)?(\*\*|__|)([^:：`\\]{1,60}?)(?:\1\s*[:：]|[:：]\1)", line.strip()[:100])
    return (found[2], line.strip()[found.end() :].strip()) if found else ("", line)


def is_yes(value: str) -> bool:
    """Anything but a plain no, so that an unusual way to say "private" still hides the text."""
    return _first_word(value) not in ("no", "false", "n", "0", "off", "否", "不", "不是")


def is_flag(value: str) -> bool:
    """False for a sentence, as in "Private: the repository is not public yet"."""
    return len(value.split()) <= 2 or _first_word(value) in ("yes", "true", "是", "no", "false", "否")


def _first_word(value: str) -> str:
    return next(iter(re.findall(r"\w+", normalize("NFKC", value).lower())), "")


def items_in(value: str) -> list[str]:
    """The items of a list of paths, quoted or not."""
    found = re.findall(r"`([^`]+)`|((?:\{[^{}]*\}|[^\s,，、;；`\"'])+)", value.removeprefix("[").removesuffix("]"))
    return [quoted.strip() or bare for quoted, bare in found]
