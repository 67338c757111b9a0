"""Rules out files that cannot match a pattern, from the words that any match must hold, and without a parse."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from chesterton.model.errors import UserError
from chesterton.syntax.yaml_rules import is_yaml_rule, read_rules

_RELATIONS = ("has", "inside", "follows", "precedes")
# ast-grep looks through comments, line continuations and marks such as Swift's `?` between the parts of a call.
_GAP = rb"[\s\\?!\x80-\xff]*+"
_COMMENT = rb"[#/=]|--|\{-"


class _Needle(NamedTuple):
    words: tuple[bytes, ...]
    """Longest first, since a long word is the quickest to rule out."""
    shapes: tuple[bytes, ...]
    """Expressions for the same words with their surroundings, compiled only once a file holds all the words."""


def may_match(pattern: str, text: bytes, language: str = "") -> bool:
    """False only if ast-grep would find no match. Without the language's name, PHP is known by its opening tag."""
    ignore_case = language == "php" if language else text.startswith((b"<?", b"#!/usr/bin/env php"))
    if ignore_case:
        # Its keywords match in any letter case.
        text = text.lower()
    if not is_yaml_rule(pattern):
        return _holds(text, _needle(pattern, ignore_case))
    try:
        return any(_rule_may_match(rule.config["rule"], text, ignore_case) for rule in read_rules(pattern))
    except UserError:
        return True


def longest_word(pattern: str) -> bytes:
    """One that every match holds. Empty if there is none, as for a YAML rule."""
    words = () if is_yaml_rule(pattern) else _needle(pattern, False).words
    return words[0] if words else b""


def _rule_may_match(rule: object, text: bytes, ignore_case: bool) -> bool:
    if not isinstance(rule, dict):
        return True
    pattern, every, some = rule.get("pattern"), rule.get("all"), rule.get("any")
    if isinstance(pattern, str) and not _holds(text, _needle(pattern, ignore_case)):
        return False
    if isinstance(some, list) and not any(_rule_may_match(one, text, ignore_case) for one in some):
        return False
    required = [*(every if isinstance(every, list) else ()), *(rule.get(key) for key in _RELATIONS)]
    return all(_rule_may_match(one, text, ignore_case) for one in required)


def _holds(text: bytes, needle: _Needle) -> bool:
    for word in needle.words:
        if word not in text:
            return False
    return all(_compile(shape).search(text) for shape in needle.shapes)


@lru_cache(maxsize=4096)
def _compile(shape: bytes) -> re.Pattern[bytes]:
    return re.compile(shape)


@lru_cache(maxsize=4096)
def _needle(pattern: str, ignore_case: bool) -> _Needle:
    chains = dict.fromkeys(_chains(pattern))
    if ignore_case:
        chains = dict.fromkeys(tuple(token.lower() for token in chain) for chain in chains)
    words = {token for chain in chains for token in chain if token not in (b".", b"(")}
    return _Needle(tuple(sorted(words, key=lambda word: (-len(word), word))), tuple(map(_shape, chains)))


def _chains(pattern: str) -> Iterator[tuple[bytes, ...]]:
    """Runs of tokens that a match must hold: `time . sleep (` for a call, and one word for anything else."""
    if "\\" in pattern:
        # In a string with an escape, ast-grep compares the escapes and not always the text around them.
        pattern = re.sub(r"""["'`].*["'`]""", " ; ", pattern, flags=re.DOTALL)
    # A keyword that follows `$$$` may be skipped.
    pattern = re.sub(r"(\$\$\$\w*)(?:[\s;]+[a-z]+\b(?![.(=]))+", r"\1", pattern)
    for run, opening in re.findall(r"([\w$]+(?:\.[\w$]+)*)(\(?)", pattern):
        parts = run.split(".")
        # ast-grep writes metavariables with µ in languages whose names cannot hold `$`.
        words = [part.encode() for part in parts if not ("$" in part or "µ" in part or part[0].isdigit())]
        if opening and len(words) == len(parts):
            yield (*(token for word in words[:-1] for token in (word, b".")), words[-1], b"(")
        elif opening and words and words[-1] == parts[-1].encode():
            yield from ((word,) for word in words[:-1])
            yield (words[-1], b"(")
        else:
            yield from ((word,) for word in words)


def _shape(chain: tuple[bytes, ...]) -> bytes:
    """It opens with the literal word, which lets the search skip ahead. Python allows `1if`, so a digit may precede."""
    rest = b""
    for token in reversed(chain[1:8]):
        rest = b"%s(?:%s|%s%s)" % (_GAP, _COMMENT, re.escape(token), rest)
    return rb"%s(?<![A-Za-z_]%s)(?!\w)%s" % (chain[0], chain[0], rest)
