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
    "until": (
        "Until|Expires|Expires on|Expires at|Expire|Expiry|Expiry date|Expiration|Expiration date|Valid until",
        "有效期至|有效期|有效至|过期|过期时间|过期日期|到期|到期日|到期时间|失效日期|失效时间|截止日期",
    ),
    "applies": (
        "Applies to|Applies|Applies to modules|Applicable to|Applicable modules|Scope|Modules",
        "适用模块|适用范围|适用于|适用|作用域",
    ),
    "spares": (
        "Does not apply to|Doesn t apply to|Does not apply|Not applies to|Not applicable to|Not applicable|Not for"
        "|Except|Excludes|Excluded modules",
        "不适用模块|不适用范围|不适用于|不适用|排除模块",
    ),
}
# Words that give a heading's kind away, however it is phrased. The first that fits counts.
_CLUES: dict[NoteKind, str] = {
    "excluded": r"\b(?:exclu|rule[ds] out|rejected|dead end|non goal|(?:not|didn t) work)|排除|否决|放弃|非目标",
    "criterion": r"\b(?:criteria|criterion)\b|(?:完成|验收|成功).{0,2}(?:标准|条件|定义)",
    "next": r"\b(?:next|to ?dos?)\b(?! js)|下一步|接下来|待办",
    "progress": r"\bprogress\b|进度|进展",
    "goal": r"\b(?:goals?|objectives?)\b|目标$",
    "fact": r"^(?!.*(?:open|pending|unconfirmed|to |待|未)).*(?:\b(?:fact|constraint|decision)s?\b|事实|约束|决[策定])",
}
_KIND_OF = {word: kind for kind, pair in _SECTIONS.items() for word in "|".join(pair).lower().split("|")}
_KEY_OF = {word: key for key, pair in _FIELDS.items() for word in "|".join(pair).lower().split("|")}


def _readings(label: str) -> list[str]:
    """The label without numbering, emphasis and emoji, and each half of a bilingual one."""
    halves = re.split(r"[/()|、]|(?<=[a-z]) (?=[^\0-~])|(?<=[^\0-~]) (?=[a-z])", normalize("NFKC", label[:100]).lower())
    return [" ".join(re.findall(r"[^\W\d_]+", half)) for half in halves]


def kind_named(label: str) -> NoteKind | None:
    return next((_KIND_OF[reading] for reading in _readings(label) if reading in _KIND_OF), None)


def kind_of_heading(title: str) -> NoteKind | None:
    """Looser than a label, which may be the first words of any sentence."""
    words = " ".join(_readings(title))
    hinted = (kind for kind, clue in _CLUES.items() if len(title) <= 40 and re.search(clue, words))
    return kind_named(title) or kind_named(split_label(title)[0]) or next(hinted, None)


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


def is_must_read(path: str) -> bool:
    return bool(re.search("MUST[-_ ]?READ", path.rpartition("/")[2].upper()))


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
