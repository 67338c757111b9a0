"""Turns a user's pattern or YAML rule into what ast-grep runs in one language, or says why there is nothing to run.

ast-grep itself accepts most broken patterns, which then match nothing.
"""

import re
from functools import lru_cache
from typing import Any, cast

from ast_grep_py import Config, SgNode, SgRoot

from chesterton.model.errors import UserError
from chesterton.model.limits import MAX_PATTERN_BYTES
from chesterton.syntax.dialects import DIALECTS, dialect_name
from chesterton.syntax.yaml_rules import is_yaml_rule, read_rules

_DOLLARS = re.compile(r"\$\$\$|\$+(?=[A-Z_])")
_ELLIPSIS = re.compile(r"\$\$\$[A-Z0-9_]*[ \t]*,?")
_ONLY_METAVARIABLES = re.compile(r"(?:[\s,;]|_[A-Z0-9_]++)*+")
_QUOTED = re.compile(r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`]*`|\\.""")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_FULL_WIDTH = dict(zip("（）［］｛｝，．：；＄＝“”‘’", "()[]{},.:;$=\"\"''", strict=True))
_STATEMENT_LISTS = ("statement_list", "statements", "block")
_PATTERN_HOLDERS = ("rule", "all", "any", "not", "has", "inside", "follows", "precedes", "stopBy")


class Unparsed(UserError):
    """The pattern may be sound, but it is not code in this language."""


@lru_cache(maxsize=4096)
def matchers_for(pattern: str, language: str) -> tuple[Config, ...]:
    """`language` is a key of DIALECTS. Empty for a rule written for another. Raises UserError with a clause."""
    if not is_yaml_rule(pattern):
        return (_accepted({"rule": _pattern_rule(pattern, language)}, language),)
    rules = [rule for rule in read_rules(pattern) if not rule.language or dialect_name(rule.language) == language]
    return tuple(_accepted(_with_contexts(rule.config, language), language) for rule in rules)


def punctuation_problem(pattern: str) -> str:
    opened: list[str] = []
    for character in _QUOTED.sub("", pattern):
        if character in _FULL_WIDTH:
            return f"it has the full-width `{character}`, where code has `{_FULL_WIDTH[character]}`"
        if character in _CLOSERS:
            opened.append(character)
        elif character in _CLOSERS.values() and (not opened or _CLOSERS[opened.pop()] != character):
            return f"its `{character}` closes nothing"
    return f"its `{opened[-1]}` is never closed" if opened else ""


def _with_contexts(rule: Any, language: str) -> Any:
    """The patterns inside a YAML rule get the same checks and the same retry as those that stand alone."""
    if isinstance(rule, list):
        return [_with_contexts(one, language) for one in rule]
    if not isinstance(rule, dict):
        return rule
    result = {key: _with_contexts(value, language) if key in _PATTERN_HOLDERS else value for key, value in rule.items()}
    for key in ("utils", "constraints"):
        if isinstance(rule.get(key), dict):
            result[key] = {name: _with_contexts(one, language) for name, one in rule[key].items()}
    if isinstance(rule.get("pattern"), str) and isinstance(result.get("all", []), list):
        # First, so that its metavariables are bound before the other parts read them.
        result["all"] = [_pattern_rule(result.pop("pattern"), language), *result.get("all", [])]
    return result


def _pattern_rule(pattern: str, language: str) -> dict[str, Any]:
    pattern = pattern.strip()
    if len(pattern.encode()) > MAX_PATTERN_BYTES:
        raise UserError(f"it is longer than {MAX_PATTERN_BYTES} bytes")
    if not _ELLIPSIS.sub("", pattern):
        raise UserError("it holds no code to match")
    dialect = DIALECTS[language]
    # At the top level Go reads `time.Sleep($$$)` as a conversion, and C reads a call as a type.
    in_context = next(filter(None, (_in_context(pattern, context, language) for context in dialect.contexts)), None)
    forms = [in_context] if in_context else []
    parses = any(_parses(pattern + ending, language) for ending in ("", *dialect.endings))
    if not (parses or forms):
        unbalanced = punctuation_problem(pattern)
        raise UserError(unbalanced) if unbalanced else Unparsed(language)
    if parses:
        try:
            forms.insert(0, _accepted({"rule": {"pattern": pattern}}, language)["rule"])
        except UserError:
            if not forms:
                raise
    return dict(forms[0]) if len(forms) == 1 else {"any": forms}


def _in_context(pattern: str, context: str, language: str) -> Any:
    before, after = context.split("…")
    after = after.removeprefix(";") if pattern.endswith((";", "}")) else after
    source, start, end = before + pattern + after, len(before), len(before) + len(pattern)
    if not _parses(source, language):
        return None
    root = _parse(source, language)
    node = _node_at(root, start, end) or (_node_at(root, start, end + 1) if after.startswith(";") else None)
    # The selector picks the first node of its kind, which must not be one of the context's own.
    first = root.find(kind=node.kind()) if node and node.kind() != "ERROR" else None
    if node is None or first is None or first.range() != node.range():
        return None
    return {"pattern": {"context": source, "selector": node.kind()}}


def _node_at(root: SgNode, start: int, end: int) -> SgNode | None:
    """The innermost named node with exactly this extent, unless that is only a list of statements."""
    node: SgNode | None = root
    found = None
    while node is not None:
        if (node.range().start.index, node.range().end.index) == (start, end):
            found = node
        covering = (
            one for one in node.named_children() if one.range().start.index <= start < end <= one.range().end.index
        )
        node = next(covering, None)
    return None if found and found.kind() in _STATEMENT_LISTS and not found.text().startswith("{") else found


def _parses(source: str, language: str) -> bool:
    """`$$$` may stand where no name can, as for the arms of a `match`, so the code is tried without it too."""
    return _is_clean(source, language) or ("$$$" in source and _is_clean(_ELLIPSIS.sub("", source), language))


def _is_clean(source: str, language: str) -> bool:
    root = _parse(source, language)
    if not all(_ONLY_METAVARIABLES.fullmatch(error.text()) for error in root.find_all(kind="ERROR")):
        return False
    # The parser mends an unclosed bracket with an empty token, and reports no error node.
    return not (punctuation_problem(source) and _has_invented_bracket(root))


def _has_invented_bracket(root: SgNode) -> bool:
    nodes = [root]
    for node in nodes:
        nodes += node.children()
    return any(node.kind() in _CLOSERS.values() and not node.text() for node in nodes)


def _parse(source: str, language: str) -> SgNode:
    """Metavariables become plain names of the same length."""
    return SgRoot(_DOLLARS.sub(lambda dollars: "_" * len(dollars[0]), source), language).root()


def _accepted(config: dict[str, Any], language: str) -> Config:
    try:
        SgRoot("", language).root().find(cast(Config, config))
    except Exception as error:
        causes = re.split(r"\n +\d+: ", str(error).partition("\n\nStack backtrace")[0])
        cause = " ".join(causes[-1].split()).rstrip(".").replace("µ", "$")
        if cause.startswith("Multiple AST nodes"):
            raise UserError("a pattern must be one expression or statement, and this is several") from None
        raise UserError(f"ast-grep refuses it ({cause})") from None
    return cast(Config, config)
