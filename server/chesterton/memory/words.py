"""Text as words that can be compared, in English and in Chinese."""

import re
from unicodedata import normalize

HAN = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\U00020000-\U0002ffff"
"""Scripts that are written without spaces."""
_RUN = re.compile(f"([{HAN}]+)|([^\\W_{HAN}]+)")
_HUMP = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
_COMMON = """a about all also an and any anyone anything are aren as at be because been being but by can could did
didn do does doesn don else for from had has have how i if in into is isn it its just may me might must my never no
not of on or our please s should so someone something still t than that the their them then there these they this
those to us use used uses using was wasn we were what when where which while who whom why will with would you your"""
COMMON_WORDS = frozenset(_COMMON.split())
_COMMON_HAN = re.compile(
    "为什么|什么时候|的时候|什么|怎么样|怎么办|怎么|怎样|如何|是否|(?P<asked>.)不(?P=asked)|有没有|哪些|哪个|哪里|多少|几个"
    "|我们|这个|那个|这是|可以|应该|或者|还是|以后|以前|之前|之后|然后|现在|已经|一直|一个|一下|一些|可能|需要"
    "|因为|所以|但是|如果|就是|只是|还有|还要|还会|还能|到底|这些|那些|这样|那样|自己|你们|他们|它们|哪儿|[的了吗呢吧啊呀么哪谁]"
)


def words_of(text: str) -> list[str]:
    """All of them, for an index. Chinese gives each character and each pair, and `camelCase` its parts too."""
    words: list[str] = []
    for han, other in _RUN.findall(normalize("NFKC", text)):
        words += [*han, *_pairs(han)] if han else _with_parts(other)
    return words


def telling_words(text: str) -> list[str]:
    """Each once, without those that any sentence has. Chinese gives pairs, and a character that stands alone."""
    words: list[str] = []
    for han, other in _RUN.findall(_COMMON_HAN.sub(" ", normalize("NFKC", text))):
        words += (_pairs(han) or [han]) if han else _with_parts(other)
    return [word for word in dict.fromkeys(words) if word not in COMMON_WORDS]


def in_sequence(term: str) -> list[str]:
    """The words of a term as they follow each other in an index."""
    return [word for han, other in _RUN.findall(term) for word in (_pairs(han) or [han] if han else _with_parts(other))]


def stem(word: str) -> str:
    """Rough, and enough to make "retries" and "retry", or "migration" and "migrate", the same."""
    return re.sub(r"(?<=[a-z]{3})(?:ations?|ating|ate[sd]?|y?ing|ies|ied|e[sd]|[sey])$", "", word)


def _pairs(run: str) -> list[str]:
    return [run[i : i + 2] for i in range(len(run) - 1)]


def _with_parts(word: str) -> list[str]:
    if word.islower() and word.isalpha():
        return [word]
    parts = _HUMP.findall(word) if word.isascii() else []
    return [word.casefold(), *(part.lower() for part in parts if len(parts) > 1 and len(part) > 1)]
