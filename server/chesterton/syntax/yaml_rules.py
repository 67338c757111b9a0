"""Reads ast-grep's YAML rules, which a log may give in place of a pattern."""

import re
from functools import lru_cache
from typing import Any, NamedTuple

from chesterton.model.errors import UserError
from chesterton.model.limits import MAX_PATTERN_BYTES

_MATCHING_KEYS = ("rule", "constraints", "utils")
_REPORTING_KEYS = ("id", "language", "message", "note", "severity", "url", "metadata", "labels")
_FIXING_KEYS = ("fix", "transform", "rewriters")
_NARROWING_KEYS = frozenset(("regex", "has", "inside", "follows", "precedes", "not", "nthChild"))


class YamlRule(NamedTuple):
    language: str
    """As it was written. Empty for a rule that is tried in every language."""
    config: dict[str, Any]


@lru_cache(maxsize=4096)
def is_yaml_rule(pattern: str) -> bool:
    """`kind: Deployment` alone is taken as a pattern for YAML files."""
    if ":" not in pattern:
        return False
    keys = set(re.findall(r"^(\w+) *:", pattern, re.MULTILINE))
    if keys & {"rule", "pattern", "all", "any"} or keys >= {"id", "language"}:
        return True
    return "kind" in keys and bool(keys & _NARROWING_KEYS)


@lru_cache(maxsize=1024)
def read_rules(source: str) -> tuple[YamlRule, ...]:
    """One for each YAML document. Raises UserError with a clause that says what is wrong."""
    import yaml

    if len(source.encode()) > MAX_PATTERN_BYTES:
        raise UserError(f"it is longer than {MAX_PATTERN_BYTES} bytes")
    try:
        # A few nested aliases expand to gigabytes on their way into ast-grep.
        if any(isinstance(event, yaml.AliasEvent) for event in yaml.parse(source, yaml.SafeLoader)):
            raise UserError("it uses a YAML alias; share parts of a rule through `utils`")
        documents = [document for document in yaml.safe_load_all(source) if document is not None]
    except yaml.MarkedYAMLError as error:
        line = f" on its line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise UserError(f"it is not valid YAML{line} ({error.problem})") from None
    except (yaml.YAMLError, ValueError, RecursionError):
        raise UserError("it is not valid YAML") from None
    return tuple(_read_rule(document) for document in documents)


def _read_rule(document: object) -> YamlRule:
    if not isinstance(document, dict):
        raise UserError("an ast-grep rule is a YAML mapping with a `rule` key")
    others = {
        key: value for key, value in document.items() if key not in _MATCHING_KEYS + _REPORTING_KEYS + _FIXING_KEYS
    }
    config = {key: document[key] for key in _MATCHING_KEYS if key in document}
    if "files" in others or "ignores" in others:
        raise UserError("`files` and `ignores` are not read; give the scope with the entry's Files and Except")
    if "rule" not in config:
        config["rule"] = others
    elif others:
        raise UserError(f"`{next(iter(others))}` is not a key of an ast-grep rule; check its indentation")
    if not config["rule"]:
        raise UserError("its `rule` is empty")
    return YamlRule(str(document.get("language") or ""), config)
