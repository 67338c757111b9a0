"""From rule fields to rules, and to a problem for each that cannot be what its writer meant."""

import re
import textwrap
from collections.abc import Iterator
from typing import cast

from chesterton.model.entry import Problem, Rule, RuleKind, Target
from chesterton.model.text import shorten
from chesterton.records.fields import Labelled
from chesterton.records.items import Clause, Item, read_clauses, targets_of
from chesterton.records.labels import RULE_KEYS, key_of, label_for, likely_meant
from chesterton.records.markdown import BULLET, CODE_SPAN, Document, Fence

CODE_KEYS = frozenset(("protect-code", "failed-code", "forbid-code", "require-code", "forbid-text", "require-text"))
_CLOSING_SCOPE = re.compile(r"(?:^|\s)(?:in|在|于)\s+(?=`|[^\s`]{0,200}[/*][^\s`]{0,200}$)")
_NO_COLON = re.compile(rf"\s*{BULLET}\**([^`:：*]{{2,30}}?)\**\s*`[^`]+`(?:[,，、]|\s+in\s|\s*$)")


def read_rules(document: Document, fields: list[Labelled], entry: str) -> tuple[tuple[Rule, ...], list[Problem]]:
    rules: list[Rule] = []
    problems = []
    for field in fields:
        if field.key in RULE_KEYS:
            found = list(_rules_of(document, field, cast(RuleKind, field.key)))
            rules += (rule for rule in found if isinstance(rule, Rule))
            reasons = [reason for reason in found if isinstance(reason, str)]
            problems += [_problem(document, field, f"“{field.label}” {reason}", entry) for reason in reasons[:1]]
    for field in fields:
        if not field.key and (meant := _slip(document, field, has_rules=bool(rules))):
            label = label_for(meant, "en" if field.label.isascii() else "zh")
            message = f"“{field.label}” is not a label, so it has no effect. Did you mean “{label}”?"
            problems.append(_problem(document, field, message, entry))
    return _with_one_allowance(rules), problems


def missing_colons(document: Document, first: int, end: int, entry: str) -> Iterator[Problem]:
    for index in range(first, end):
        line = document.lines[index]
        found = _NO_COLON.match(line.text) if line.kind == "text" and "`" in line.text[:40] else None
        # "Protect `x`" and "禁止导入 `x`" are ordinary sentences too.
        if found and found[1].isascii() and key_of(found[1]) in RULE_KEYS - {"protect"}:
            yield Problem(document.line_span(index), f"“{found[1]}” needs a colon after it to be a rule.", entry)


def _problem(document: Document, field: Labelled, message: str, entry: str) -> Problem:
    return Problem(document.span(field.start, min(field.end, document.lines[field.line].end)), message, entry)


def _slip(document: Document, field: Labelled, *, has_rules: bool) -> str:
    value = field.value(document)
    if not value.startswith(("`", "~~~", "- `")) and len(value.split()) > 1 + value.count(",") + 2 * (" in " in value):
        return ""
    if Item(value, 0, False).is_nothing:
        return ""
    meant = likely_meant(field.label, loosely=value.startswith("`"))
    return meant if meant in RULE_KEYS or has_rules else ""


def _rules_of(document: Document, field: Labelled, kind: RuleKind) -> Iterator[Rule | str]:
    """Each rule, or the reason why a part of the value is none."""
    value = field.value(document)
    if field.fences:
        yield from _fenced(document, field, kind)
    elif not value:
        yield "has no value."
    elif kind in CODE_KEYS and not re.match(rf"{BULLET}?`", value) and "`" not in _CLOSING_SCOPE.split(value)[0]:
        yield from _unquoted_code(document, field, kind)
    elif "`" in re.sub(CODE_SPAN, "", value):
        yield "has a backtick that is not closed."
    else:
        clauses = read_clauses(document, field.value_start, field.end)
        for clause in clauses:
            yield from _clause_rules(document, clause, kind, in_row=document.lines[field.line].text.startswith("|"))
        if not clauses:
            yield "names nothing. Put each item in backticks."


def _fenced(document: Document, field: Labelled, kind: RuleKind) -> Iterator[Rule | str]:
    label_line = document.lines[field.line]
    span = document.span(field.start, label_line.end)
    before = (field.value_start, max(document.lines[field.fences[0].first].start, field.value_start))
    after = (min(document.lines[min(field.fences[-1].end, len(document.lines) - 1)].end, field.end), field.end)
    scope = _scope_in(document, *before) or _scope_in(document, *after)
    if document.text.startswith("`", before[0], before[1]):
        yield from _rules_of(document, field._replace(end=before[1], fences=()), kind)
    for fence in field.fences:
        code = _code_of(document, fence)
        if not fence.closed:
            yield "has a code fence that is not closed."
        elif not code:
            yield "has no value."
        elif kind in CODE_KEYS:
            yield Rule(kind, code, span, scope, language=fence.info.lower().partition(" ")[0])
        else:
            for line in document.lines[fence.first + 1 : fence.end]:
                for clause in read_clauses(document, line.start, line.end):
                    yield from (
                        rule._replace(scope=rule.scope or scope) if isinstance(rule, Rule) else rule
                        for rule in _clause_rules(document, clause, kind)
                    )


def _code_of(document: Document, fence: Fence) -> str:
    lines = [line.text for line in document.lines[fence.first + 1 : fence.end]]
    return textwrap.dedent("\n".join(lines)).strip("\n")


def _scope_in(document: Document, start: int, end: int) -> tuple[Target, ...]:
    found = _CLOSING_SCOPE.search(document.text[start:end].rstrip())
    clauses = read_clauses(document, start + found.end(), end) if found else []
    return tuple(target for clause in clauses for target in targets_of(document, clause.items))


def _unquoted_code(document: Document, field: Labelled, kind: RuleKind) -> Iterator[Rule]:
    """Commas and spaces belong to a pattern, so the value is one item."""
    code = _CLOSING_SCOPE.split(field.value(document))[0].rstrip()
    span = document.span(field.value_start, field.value_start + len(code))
    if code.casefold().rstrip(".。") not in ("none", "n/a", "无"):
        unquoted = code[1:-1] if document.lines[field.line].kind == "matter" and code[:1] in "\"'" else code
        yield Rule(kind, unquoted, span, _scope_in(document, field.value_start, field.end))


def _clause_rules(document: Document, clause: Clause, kind: RuleKind, *, in_row: bool = False) -> Iterator[Rule | str]:
    scope = tuple(targets_of(document, clause.scope))
    items = [item for item in clause.items if item.quoted or not item.is_nothing]
    if clause.prose and not (clause.items and clause.items[0].quoted):
        yield f"cannot use “{shorten(clause.prose[0].text)}”. Put each item in backticks."
    if not clause.items:
        return
    whole = document.span(clause.items[0].start, (clause.followers or clause.items)[-1].end)
    if kind == "allow-only-dependency":
        yield Rule(kind, "", whole, scope, allowed=tuple(item.text for item in items if not item.is_nothing))
    elif kind == "change-together":
        if len(items) == 1 and not clause.followers and re.search("->|→", items[0].text):
            clause = next(iter(read_clauses(document, items[0].start, items[0].end)), clause)
            items = clause.items
        group, followers = (tuple(targets_of(document, side)) for side in (items, clause.followers))
        if len(group) + len(followers) > 1 or any(set(target.path) & set("*{") for target in group):
            yield Rule(kind, "", whole, scope, group, followers)
        elif items:
            yield "needs two or more paths."
    elif kind in ("protect", "forbid-file"):
        targets = list(targets_of(document, items))
        yield from (Rule(kind, "", target.span, scope, (target,)) for target in targets)
        if len(targets) < len(items):
            yield "names something that is not a path."
    else:
        yield from (_item_rule(document, item, kind, scope, in_row=in_row) for item in items)


def _item_rule(
    document: Document, item: Item, kind: RuleKind, scope: tuple[Target, ...], *, in_row: bool
) -> Rule | str:
    value = item.text.replace("\\|", "|") if in_row else item.text
    if kind not in CODE_KEYS and (len(value.split()) > 1 or not (item.quoted or value.isascii())):
        return f"takes names, and “{shorten(value)}” is not one. Put each name in backticks of its own."
    return Rule(kind, value, document.span(item.start, item.end), scope)


def _with_one_allowance(rules: list[Rule]) -> tuple[Rule, ...]:
    """Two lists of allowed dependencies for one scope add up. Apart, each would forbid what the other allows."""
    merged: dict[object, Rule] = {}
    for position, rule in enumerate(rules):
        key = tuple(target.path for target in rule.scope) if rule.kind == "allow-only-dependency" else position
        merged[key] = merged[key]._replace(allowed=merged[key].allowed + rule.allowed) if key in merged else rule
    return tuple(merged.values())
