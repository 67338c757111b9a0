"""From the words of a status to one of the six. Wording that is not recognised leaves an entry in force."""

import re
import unicodedata

from chesterton.model.entry import RecordKind, Status

_SUPERSEDED = (
    r"super[sc]eded|replaced|ersetzt|reemplazad[ao]|superad[ao]|superat[ao]|substitu[ií]d[ao]|remplacée?|заменено"
    r"|已?[被由][^，。;,]{0,60}(?:取代|替代|替换|覆盖)|已(?:取代|替代|替换)|置換済み?"
)
_WORDS: dict[Status, str] = {
    "superseded": _SUPERSEDED,
    "deprecated": r"deprecated|obsoleted?|retired|reverted|reversed|revoked|withdrawn|abandoned|cancell?ed|inactive"
    r"|no longer (?:active|valid|applies|in force)"
    r"|已?(?:[被由][^，。;,]{0,60})?(?:废弃|廢棄|弃用|废止|作废|撤销|撤回|回滚|停用)|廃止|非推奨",
    "rejected": r"rejected|declined|not (?:accepted|adopted)|rechazada|abgelehnt|已?(?:拒绝|否决|驳回)|被(?:拒绝"
    r"|否决)|[不未]采纳|却下|不採用",
    "expired": r"expired|lapsed|已?(?:过期|失效|到期)",
    "proposed": r"proposed|proposal|draft|pending|open|planned|on hold|deferred|postponed|undecided|tbd"
    r"|(?:in|under) (?:review|discussion)|propuesta|propost[ao]|proposée?|vorgeschlagen|предложено"
    r"|已?提议中?|提案中?|草案|草稿|待\w{0,4}(?:确认|决策|定|评审|审批|讨论|研究|拍板)|讨论中|未生效|保留$",
    "active": r"active|accepted|approved|adopted|decided|implemented|settled|locked|confirmed|final|current|done"
    r"|aceptada|aprovado|已?(?:生效|接受|采纳|采用|批准|实施|实现|确认|决定|通过)中?|有效|採用中?|承認済み?",
}
_ANY = "|".join(f"(?P<{status}>{words})" for status, words in _WORDS.items())
_OPENING = re.compile(rf"[\W_]*(?:{_ANY})(?![a-z]|-(?!by\b)[a-z])")
_FLAG = re.compile(
    rf"[\W_]*(?:status\W+)?(?:{_ANY})(?:\W+(?:by|on|in|see|\d)\b.*|\W+\d.*|\W*(?:decisions?(?: \(.*\))?|决策|事项)?\W*)"
)
_LATER_SUPERSEDED = re.compile(rf"[;,.(—–→>。\n-] *(?:(?:now|later|then|since) )?(?:{_SUPERSEDED})(?! with)")
_BARE_NOTICE = re.compile(
    r"\W*(?:super[sc]eded by [a-z]{1,5}[- ]?\d+|已被 ?[a-z]{1,5}-?\d+ ?(?:取代|替代))(?:$|[.。](?!\w))"
)
_PARTLY = re.compile(r"\bpart(?:ly|ial|ially)?\b|\bonly\b|\bexcept\b|\bremains?\b|部分|仍")
# In a failure log these words tell of the bug or the attempt, and the lesson holds all the same.
_ABOUT_THE_FAILURE = re.compile("open|pending|planned|deferred|on hold|reverted|abandoned|回滚|待")


def status_of(value: str, kind: RecordKind = "decision") -> Status:
    """Of a status field. Its opening word decides, unless a later clause says that the whole entry was superseded."""
    words = re.sub(r"~~[^~]*~~|[*`]|(?<=\])\([^)\s]*\)", "", _fold(value))
    # A template's `proposed | accepted | rejected` that nobody filled in says nothing.
    if sum(bool(_OPENING.match(choice)) for choice in re.split("[|/]", words.partition("\n")[0])) > 2:
        return "active"
    opening = _OPENING.match(words)
    status = _status(opening, kind) or "active"
    if status == "superseded" or (status == "active" and _LATER_SUPERSEDED.search(words)):
        return "active" if _PARTLY.search(words.split("\n\n")[0]) else "superseded"
    return status


def flag_of(words: str, kind: RecordKind = "decision") -> Status | None:
    """Of words that are nothing but a status, as in a heading's `(superseded by DEC-9)` or a section `Rejected`."""
    words = _fold(words)
    return None if _PARTLY.search(words) else _status(_FLAG.fullmatch(words), kind)


def says_superseded(line: str) -> bool:
    """Of an entry's first line, which may give the news with no label: `Superseded by DEC-9.`"""
    words = re.sub(r"[*_`\[]|\](?:\([^)\s]*\))?", "", _fold(line))
    return bool(_BARE_NOTICE.match(words)) and not (_PARTLY.search(words) or re.search(r"\b(?:but|still)\b|但", words))


def _status(match: re.Match[str] | None, kind: RecordKind) -> Status | None:
    status = next((status for status in _WORDS if match[status]), None) if match else None
    if match and status and kind == "failure" and _ABOUT_THE_FAILURE.search(match[status]):
        return "active"
    return status


def _fold(words: str) -> str:
    return unicodedata.normalize("NFKC", words[:400]).casefold().strip()
