"""The line that opens an entry: its id, date, title and status flag, in whatever order and dress."""

import re
from typing import NamedTuple

from chesterton.model.entry import RecordKind, Status
from chesterton.records.dates import DATE, MONTH, TIME, find_date
from chesterton.records.ids import DASHES, split_id
from chesterton.records.markdown import unescape
from chesterton.records.statuses import flag_of, says_superseded

Range = tuple[int, int]
"""Character offsets into the document."""

_ENTRY_WORD = (
    r"(?i:(?:design |architecture |key )?decision(?: record| log)?|failure(?: log)?|lesson(?: learned)?|entry"
    r"|d[eé]cisi[óo]n|decisão|entscheidung|решение|karar|결정|교훈"
    r"|决策|决定|決策|決定|教训|失败|踩坑)"
)
# These count entries only before a small number: `Error 404` is a title.
_COUNTED_WORD = (
    r"(?:(?i:error|mistake|issue|problem|bug|pitfall|gotcha|incident|learning)|问题|错误|坑|经验|案例)"
    r"(?= ?#?\d\d?(?!\d))"
)
_USUAL_PREFIXES = frozenset(("DEC", "ADR", "D", "DL", "DR", "DD", "AD", "FAIL", "F", "LL", "L"))
_END = r"(?![A-Za-z0-9_]|\.\d|'s)"
_DRESS = re.compile(r"(?:<a [^>]{0,200}>(?:</a>)?|[^\w`\\&#§\"“'‘<.$@/-]|_){0,30}")
_PREFIXED = re.compile(
    rf"(?:(?i:ADR|DEC) ?#?"
    rf"|[A-Za-z]{{1,12}}(?:[-_][A-Z]{{1,12}}){{0,2}}[-_‐‑–－]?"
    rf"|[А-Я]{{1,5}}-|[A-Z]{{2,5}}\.)\d{{1,14}}(?:[-.]\d{{1,8}}){{0,4}}[A-Za-z]?"
    rf"(?:(?<=\d{{8}})(?:-[a-z0-9]+)+)?{_END}"
)
_NUMBER = re.compile(
    rf"(?:(?P<word>{_ENTRY_WORD}|{_COUNTED_WORD}) ?(?:#|No\.? ?|-(?=\d\d))?"
    rf"|#)?(?P<id>(?:§ ?)?\d{{1,5}}(?:\.\d{{1,3}})*[a-z]?){_END}"
    r"(?![-/年]\d)"
)
_WORD = re.compile(
    rf"{_ENTRY_WORD}(?=(?<![Ll]og|LOG)(?:\**\s*[:：—–\]]|\s+-\s)|\W{{1,4}}\d{{4}}|\s+[A-Z]+-?\d"
    rf"|\s[A-Z](?: \w{{1,4}})?[:：])"
)
_DATE = re.compile(rf"(?P<day>{DATE}){TIME}?|{MONTH}")
_SEPARATOR = re.compile(
    r"(?:\]\([^)\s]{0,300}\)|[\s:：.、．,，|｜·—–\])）】]|[-/]+(?=\s|$)|\*\*(?=[\s:：]|$)|~~(?=[\s:：])){0,30}"
)
_ASIDE = r"(?<!\\)[(\[（【]([^()\[\]（）【】]{1,100})[)\]）】]"
# `REVERSED: use IPC` is the entry that reverses another.
_LEADING_FLAG = re.compile(rf"\**{_ASIDE}\**(?!\()|(?!REVER[ST]ED:)([A-Z]{{4,12}})(?= *[:—–-] )")
_LEADING_NOTICE = re.compile(r"(\*\*?|__?)[^*_]{6,60}[.。]\1")
_PERIOD_REMARK = re.compile(
    r"(?i)[(（](?:(?:day|week|session|sprint|round|phase|milestone|m)[ -]?\d+|第.{1,4}[天周轮])(?:[,，][^()]*)?[)）]"
)
_TRAILING_ASIDE = re.compile(rf"(?:[*_]*{_ASIDE}[*_]*|(?:(?<=\s)[—–|-]\s|[｜⚠✅❌]\W*)([^—–｜|⚠]{{1,60}}))$")
_PLACEHOLDER = re.compile(
    r"(?<![\\\w])(?:YYYY[-/年]|[A-Z]{1,5}[- ]?(?:0*[XN]{2,}|#{2,}|[<{\[]\w+[>}\]])(?!\w))|^\W*(?:[A-Z]{1,5}-[XN]\b"
    r"|[XN]{3,}\b)"
)
_BLANK_TITLE = re.compile(r"(?i)\[[^\]]*\]|<[^>]*>|\{.*\}|(?:short |decision |entry )?(?:title|template)|标题|模板")
_PROMPT = re.compile(r"(?i)[\[<{].*(?:title|name|summary|description|decision|标题|简述|名称).*")


class Title(NamedTuple):
    words: str
    start: int
    """Where the words start. What stands before them is the pattern for a new entry's heading."""
    id: str = ""
    id_range: Range | None = None
    sure: bool = False
    """Whether the id can only be an id. `S3` and `2.` may be a title's first word or a section's number."""
    named: bool = False
    """Whether it calls itself a decision, failure or lesson."""
    date: str = ""
    date_range: Range | None = None
    flag: Status | None = None
    flag_words: str = ""
    placeholder: bool = False

    @property
    def is_marked(self) -> bool:
        """Whether it shows in any way that it opens an entry."""
        return bool(self.id or self.date_range or self.date or self.named)

    @property
    def is_bare_date(self) -> bool:
        """`2026-03-02 (Day 4)` names no subject either."""
        names_period = _PERIOD_REMARK.fullmatch(self.words) and not self.flag
        return bool(self.date_range and not self.id and (not self.words or names_period))

    @property
    def has_dated_subject(self) -> bool:
        return bool(self.date_range and self.words) and not self.is_bare_date

    @property
    def is_counted(self) -> bool:
        """As `Decision 4` is. Such a number can only be an entry's."""
        return self.named and bool(self.id)

    @property
    def is_numbered(self) -> bool:
        return self.id[:1].isdigit() or self.id.startswith("§")


def read_title(text: str, offset: int, kind: RecordKind, *, with_id: bool = True) -> Title:
    """`text` stands at `offset` in the document, and has no heading marks or bullet."""
    text = re.sub(r"(?:\s#+|\{#[\w-]+\}|<!--[^<>]*-->)$", "", text.rstrip()).rstrip()
    title, position = Title("", offset), 0
    while step := _read_part(title, text, position, offset, kind, with_id):
        title, position = step[0], _skip(_SEPARATOR, text, step[1])
    lead, words = text[:position], text[position:]
    title = title._replace(start=offset + position)
    if "~~" in lead or (words.startswith("~~") and _is_struck(words)):
        title = title._replace(flag=title.flag or "superseded", flag_words=words)
        words = words.removeprefix("~~").partition("~~")[0]
    if lead.count("**") % 2:
        words = words.replace("**", "", 1)
    if lead.count("[") > lead.count("]"):
        words = re.sub(r"\](?:\([^)]*\))?", "", words, count=1)
    title, words = _read_asides(title, words.strip(), kind)
    blank = _BLANK_TITLE.fullmatch(words)
    if re.search("[1-9]", title.id):
        # Under a real id, `[WIP]` and `Template` are titles, and only a prompt for one is not.
        blank = blank if _PROMPT.fullmatch(words) else None
    placeholder = bool(blank or (not title.id and not title.date and _PLACEHOLDER.search(text[:24])))
    return title._replace(words=plain_title(words), placeholder=placeholder)


def plain_title(words: str) -> str:
    whole = re.fullmatch(r"\*\*((?:[^*]|\*(?!\*))+)\*\*[.。:：]?", words)
    return unescape(" ".join((whole[1] if whole else words).split()))


def _read_part(
    title: Title, text: str, position: int, offset: int, kind: RecordKind, with_id: bool
) -> tuple[Title, int] | None:
    start = _skip(_DRESS, text, position)
    if not title.date_range and (date := _DATE.match(text, start)):
        end = date.end("day") if date["day"] else date.end()
        return title._replace(date=find_date(date[0]), date_range=(offset + start, offset + end)), date.end()
    if with_id and not title.id:
        ticked = start + text.startswith("`", start)
        if (found := _PREFIXED.match(text, ticked)) and (ticked == start or text.startswith("`", found.end())):
            end = found.end() + ticked - start
            sure = _is_surely_an_id(found[0], text[end : end + 6])
            if sure or re.sub(r"(?<=\d)[a-z]$", "", found[0]).isupper():
                return title._replace(
                    id=re.sub(DASHES, "-", found[0]), id_range=(offset + ticked, offset + found.end()), sure=sure
                ), end
        elif (found := _NUMBER.match(text, start)) and _is_a_number(found, text, dated=bool(title.date_range)):
            id_range = (offset + found.start("id"), offset + found.end())
            named = title.named or bool(found["word"])
            return title._replace(id=found["id"].replace(" ", ""), id_range=id_range, named=named), found.end()
    if not title.named and not title.id and (word := _WORD.match(text, start)):
        return title._replace(named=True), word.end()
    aside = None if title.flag else _LEADING_FLAG.match(text, position)
    if aside and (flag := flag_of(aside[1] or aside[2], kind)):
        return title._replace(flag=flag, flag_words=aside[0]), aside.end()
    notice = None if title.flag else _LEADING_NOTICE.match(text, position)
    if notice and says_superseded(text[position:]):
        return title._replace(flag="superseded", flag_words=notice[0]), notice.end()
    return None


def _is_surely_an_id(written: str, after: str) -> bool:
    letters, joint, digits, _ = split_id(re.sub(DASHES, "-", written)) or ("", "", "", "")
    set_off = bool(re.match(r"\**(?:\s*[:：.—–\]|·｜]|\s+-\s|\s*$)", after))
    if letters.upper() in _USUAL_PREFIXES:
        return bool(joint) or set_off or digits.startswith("0")
    return bool(joint) and (len(digits) > 1 and digits.startswith("0"))


def _is_a_number(found: re.Match[str], text: str, *, dated: bool) -> bool:
    """As opposed to the first word of `3 retries at most` or `409: not an error` after a date."""
    marked = found.start("id") > found.start() or found["id"].startswith(("§", "0"))
    closed = re.match(r"\**(?:[.)、．:：\]）]|\s+[—–-]\s|$)", text[found.end() : found.end() + 6])
    return marked or (not dated and bool(closed or ("." in found["id"] and text.startswith(" ", found.end()))))


def _is_struck(words: str) -> bool:
    """`~~Use A~~ Superseded` is. `~~Three~~ five retries` is a correction."""
    after = words[2:].partition("~~")[2].strip("* ")
    return not after or after[0] in "(（[—–-→" or bool(flag_of(after.partition("**")[0]))


def _read_asides(title: Title, words: str, kind: RecordKind) -> tuple[Title, str]:
    """Takes a closing `(2026-03-02)` or `[superseded]` off the title."""
    for _ in range(2):
        aside = _TRAILING_ASIDE.search(words, max(len(words) - 110, 1))
        inside = (aside[1] or aside[2]) if aside else ""
        if aside and (flag := flag_of(inside, kind)):
            title = title._replace(flag=flag, flag_words=inside, date=title.date or find_date(inside))
        elif aside and _DATE.fullmatch(inside):
            title = title._replace(date=title.date or find_date(inside))
        else:
            # `(2026-03-02, with the client)` dates the entry, and stays in the title for its other words.
            title = title._replace(date=title.date or (find_date(inside) if _DATE.match(inside) else ""))
            break
        words = words[: aside.start()].rstrip()
    return title, words


def _skip(expression: re.Pattern[str], text: str, position: int) -> int:
    match = expression.match(text, position)
    return match.end() if match else position
