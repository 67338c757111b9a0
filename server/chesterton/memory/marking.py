"""Marks an agent's answers against the records, by their words alone."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple
from unicodedata import normalize

from chesterton.memory.words import COMMON_WORDS, HAN, stem, telling_words, words_of
from chesterton.model.errors import UserError
from chesterton.model.limits import MAX_ANSWER_BYTES

QUESTIONS = ("goal", "constraints", "next")
_OTHER_NAMES = {"next_step": "next", "目标": "goal", "约束": "constraints", "下一步": "next"}
_ENOUGH_WORDS = 8
"""Half of a record's words show that it was remembered, and for a long record this many do."""
_ID = re.compile(r"(?<![A-Za-z0-9])(?:NOTE-[0-9a-f]{8}|[A-Z]{1,8}-\d+|(?:dec|adr|fail)-\d+)(?![A-Za-z0-9])")
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_NUMBER = re.compile(r"(?<![A-Za-z\d.])\d+(?:[.,]\d+)*")
_WORD = re.compile(r"[A-Za-z_][\w./\\-]*\w", re.ASCII)
_STRESSED = frozenset({"always", "only", "don", "ok", "e.g", "i.e", "and/or", "todo", "tbd", "n/a"})


class Expected(NamedTuple):
    id: str
    wordings: tuple[str, ...]
    """Remembering any one of them counts."""


class Key(NamedTuple):
    """What answers one question."""

    records: Sequence[Expected]
    needs_all: bool = False


class Mark(NamedTuple):
    question: str
    mark: Literal["right", "missing", "wrong"]
    unknown: tuple[str, ...]
    """Ids, names and numbers of the answer that no record holds."""
    missed: tuple[Expected, ...]
    recorded: bool
    """Whether the records answer the question at all."""


def read_answers(given: object) -> dict[str, str]:
    if not isinstance(given, Mapping):
        raise UserError('the answers must be a JSON object: {"goal": "…", "constraints": "…", "next": "…"}')
    answers = dict.fromkeys(QUESTIONS, "")
    for key, value in (given["answers"] if isinstance(given.get("answers"), Mapping) else given).items():
        question = _OTHER_NAMES.get(name := str(key).strip().lower(), name)
        if question not in QUESTIONS:
            raise UserError(f"`{key}` is not a question; they are {', '.join(QUESTIONS)}")
        parts = [] if value is None else value if isinstance(value, list | tuple) else [value]
        if not all(isinstance(part, str) for part in parts):
            raise UserError(f"the answer to `{question}` must be a string or a list of strings")
        answers[question] = normalize("NFKC", "\n".join(parts))
    if sum(len(answer.encode(errors="replace")) for answer in answers.values()) > MAX_ANSWER_BYTES:
        raise UserError(f"the answers are larger than {MAX_ANSWER_BYTES >> 10} KiB")
    return answers


class Known:
    """Every id, name and number that the records hold."""

    def __init__(self, ids: Iterable[str], texts: Iterable[str]) -> None:
        text = normalize("NFKC", "\n".join(texts))
        self._text = text.casefold().replace("\\", "/")
        self._ids = {_plain_id(id) for id in (*ids, *_ID.findall(text), *_ID.findall(text.upper()))}
        self._numbers = set(_numbers(text))
        self._words = set(map(stem, set(words_of(text))))

    def unknown_in(self, answer: str) -> tuple[str, ...]:
        ids = [id for id in _ID.findall(answer) if _plain_id(id) not in self._ids]
        rest = re.sub(r"(?m)(?:^|(?<=[;.。] ))\s*\(?\d\d?[.)、](?!\d)|\(\d\d?\)", "\n", _ID.sub(" ", answer))
        dates = [date for date in dict.fromkeys(_DATE.findall(rest)) if date not in self._text]
        numbers = [number for number in _numbers(rest) if number not in self._numbers]
        return tuple(dict.fromkeys([*ids, *(name for name in _names(rest) if not self._holds(name)), *dates, *numbers]))

    def _holds(self, name: str) -> bool:
        lowered = name.casefold().replace("\\", "/")
        if name.isalnum():
            return stem(lowered) in self._words
        # "read/write" and "YAML-based" are prose, made of words that stand apart in the records.
        is_prose = re.fullmatch(r"[a-z]+(?:[/-][a-z]+)+", lowered)
        return lowered in self._text or bool(is_prose and stem(re.split("[/-]", lowered)[0]) in self._words)


def _plain_id(id: str) -> str:
    return re.sub(r"(?<=-)0+(?=\d)", "", id.casefold())


def _numbers(text: str) -> list[str]:
    return [number.replace(",", "") for number in _NUMBER.findall(_DATE.sub(" ", _ID.sub(" ", text)))]


def _names(answer: str) -> list[str]:
    """What is quoted as code, shaped like code or a path, capitalised within a sentence, or Latin among Chinese."""
    names = [word for quoted in re.findall(r"`([^`\n]+)`", answer) for word in _WORD.findall(quoted)]
    among_han = 3 * len(re.findall(f"[{HAN}]", answer)) > len(answer)
    for found in _WORD.finditer(answer):
        word, before = found[0], answer[max(found.start() - 4, 0) : found.start()].rstrip(" \"'(*")
        opens_sentence = not before or before[-1] in ".!?:;-\n"
        if among_han or re.search(r"[_./\\\d]|.[A-Z]", word) or (word[0].isupper() and not opens_sentence):
            names.append(word)
    return [name for name in dict.fromkeys(names) if name.lower() not in COMMON_WORDS and name.lower() not in _STRESSED]


def mark(question: str, answer: str, key: Key, known: Known) -> Mark:
    said = {stem(word) for word in words_of(answer)}
    cited = {_plain_id(id) for id in _ID.findall(answer)}

    def is_remembered(record: Expected) -> bool:
        wordings = ({stem(word) for word in telling_words(wording)} for wording in record.wordings)
        return _plain_id(record.id) in cited or any(
            words and len(words & said) >= min(_share(words) * len(words), _ENOUGH_WORDS) for words in wordings
        )

    missed = tuple(record for record in key.records if not is_remembered(record))
    right = bool(key.records) and (not missed if key.needs_all else len(missed) < len(key.records))
    unknown = known.unknown_in(answer)
    return Mark(
        question,
        "wrong" if unknown else "right" if right else "missing",
        unknown,
        () if right else missed,
        bool(key.records),
    )


def _share(words: set[str]) -> float:
    """About half of the pairs in Chinese straddle two words, and any rewording loses those."""
    return 0.5 if all(word.isascii() for word in words) else 0.35
