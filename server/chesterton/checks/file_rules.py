"""The rules that one file passes or fails by itself: Forbid, Require, Allow only and Failed code."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from chesterton.analysis.analysis import Analysis
from chesterton.analysis.fate import SYNTAX_ERROR
from chesterton.analysis.reach import DEPENDENCY_RULES
from chesterton.analysis.rulebook import Binding
from chesterton.analysis.snippets import is_prose, may_hold
from chesterton.checks import usability
from chesterton.checks.imports import is_module, may_import, names_of, telltale
from chesterton.checks.wording import cause_at, layout_free, not_checked, quoted
from chesterton.model.facts import Ecosystem, FileFacts, Snippet, Wanted
from chesterton.model.finding import Finding
from chesterton.model.source import BRIEF_BEGIN, BRIEF_END
from chesterton.model.text import START, Span, is_binary, line_span
from chesterton.syntax.languages import Language, is_unparsed_source, language_of
from chesterton.syntax.manifests.names import is_manifest, same_package
from chesterton.syntax.prefilter import may_match
from chesterton.syntax.sieve import Sieve

_IMPORT_RULES = ("forbid-import", "forbid-static-import")
# One rule that matches on every line of a generated file has said all it can long before this.
_MOST_MATCHES = 1000
NOTHING = Wanted()


class Plan(NamedTuple):
    """The rules that may have something to say about a file, and the facts that they need."""

    path: str
    bindings: tuple[Binding, ...]
    wanted: Wanted


class FileRules:
    """Its answers about which rule suits which language last as long as the rulebook."""

    def __init__(self, bindings: Sequence[Binding]) -> None:
        self._suits: dict[tuple[str, str], bool] = {}
        self._sieve = Sieve(_patterns_of(bindings))

    def plan(self, analysis: Analysis, path: str) -> Plan:
        language = language_of(path)
        covering = analysis.rulebook.index.covering(path)
        bindings = [binding for binding in covering if self._concerns(analysis, binding, path, language)]
        if not bindings:
            return Plan(path, (), NOTHING)
        text = analysis.snapshot.now.text(path)
        if text is None or (language and is_binary(text)):
            return Plan(path, tuple(bindings), NOTHING)
        patterns = self._sieve.promising(_patterns_of(bindings), text, language.name if language else "")
        promising = [
            binding
            for binding in bindings
            if (
                binding.rule.value in patterns
                if binding.rule.kind in usability.PATTERN_RULES
                else _may_match(binding, path, text, language)
            )
        ]
        rules = [binding.rule for binding in promising]
        wanted = Wanted(
            imports=bool(language) and any(rule.kind in _IMPORT_RULES for rule in rules),
            dependencies=any(rule.kind in DEPENDENCY_RULES for rule in rules),
            patterns=tuple(sorted(patterns)) if language else (),
            snippets=tuple(sorted({Snippet(r.value, True) for r in rules if r.kind == "failed-code"})),
        )
        required = [binding for binding in bindings if binding.rule.kind == "require-code" and binding not in promising]
        return Plan(path, (*promising, *required), wanted)

    def _concerns(self, analysis: Analysis, binding: Binding, path: str, language: Language | None) -> bool:
        rule, memo = binding.rule, analysis.snapshot.now.memo
        if rule.kind in usability.PATTERN_RULES:
            if language is None:
                return _is_unparsed_program(analysis, path)
            key = (rule.value, language.name)
            if key not in self._suits:
                self._suits[key] = not usability.can_match(memo, language) or not usability.pattern_problem(
                    memo, rule.value, (language.name,)
                )
            return self._suits[key] and (language.is_code or usability.suits_data(analysis, binding))
        if rule.kind in _IMPORT_RULES:
            return language.has_imports if language else _is_unparsed_program(analysis, path)
        if rule.kind in DEPENDENCY_RULES:
            return is_manifest(path)
        if rule.kind in usability.TEXT_RULES:
            key = (rule.value, "")
            if key not in self._suits:
                self._suits[key] = not usability.expression_problem(memo, rule.value)
            return self._suits[key]
        if rule.kind == "failed-code":
            return binding.scope.names(path) or (language.is_code if language else not is_prose(path))
        return True


def _is_unparsed_program(analysis: Analysis, path: str) -> bool:
    """A script with no extension is one too, since a language is known by the file's name alone."""
    is_script = "." not in path.rpartition("/")[2] and (analysis.snapshot.now.text(path) or b"").startswith(b"#!")
    return is_script or is_unparsed_source(path)


def _patterns_of(bindings: Sequence[Binding]) -> set[str]:
    return {binding.rule.value for binding in bindings if binding.rule.kind in usability.PATTERN_RULES}


def _may_match(binding: Binding, path: str, text: bytes, language: Language | None) -> bool:
    rule = binding.rule
    if rule.kind in usability.PATTERN_RULES:
        return may_match(rule.value, text, language.name if language else "")
    if rule.kind in _IMPORT_RULES:
        return may_import(path, text, rule.value)
    if rule.kind == "failed-code":
        return not is_binary(text) and may_hold(text, Snippet(rule.value, True))
    return rule.kind == "forbid-file" or not is_binary(text)


def evaluate(analysis: Analysis, plan: Plan, facts: FileFacts) -> Iterator[Finding]:
    now, path, language = analysis.snapshot.now, plan.path, language_of(plan.path)
    text = now.text(path) if plan.bindings else None
    for binding in plan.bindings:
        entry, kind = binding.entry, binding.rule.kind
        if kind == "forbid-file":
            what = f"{entry.id} forbids files that match {quoted(binding.rule.targets[0].path)}"
            yield Finding("forbidden-file", path, START, what, entry)
        elif text is None:
            if (why := now.why_unreadable(path)) and (language or binding.scope.names(path)):
                yield not_checked(entry, path, why)
        elif is_binary(text):
            yield not_checked(entry, path, "it is binary, or text that is not UTF-8")
        elif kind in usability.TEXT_RULES:
            yield from _text_rule(analysis, binding, path, text)
        elif language is None and kind in (*_IMPORT_RULES, *usability.PATTERN_RULES):
            yield not_checked(entry, path, "there is no grammar for its language")
        elif facts.unknown:
            yield not_checked(entry, path, facts.unknown)
        else:
            found = _imports(analysis, binding, path, facts, language) if language and kind in _IMPORT_RULES else []
            found += _dependencies(binding, path, facts) if kind in DEPENDENCY_RULES else []
            found += _code(binding, path, text, facts)
            yield from _judge(analysis, binding, path, found, _is_hidden(binding, text, facts, language))


def _judge(analysis: Analysis, binding: Binding, path: str, found: list[Finding], hidden: bool) -> Iterator[Finding]:
    now, entry, rule = analysis.snapshot.now, binding.entry, binding.rule
    found = [finding for finding in found[:_MOST_MATCHES] if binding.scope.holds(now, path, finding.span)]
    if not rule.kind.startswith("require"):
        yield from found
        if hidden and not found:
            yield not_checked(entry, path, SYNTAX_ERROR)
        return
    for region in binding.scope.regions(now, path):
        if not any(region.start <= finding.span.start <= region.end for finding in found):
            whole = "" in binding.scope.parts(path)
            span = START if whole else Span(region.start, line_span(now.text(path) or b"", region.start).end)
            what = f"{entry.id} requires {quoted(rule.value)} {'in this file' if whole else 'here'}"
            missing = Finding("required-missing", path, span, what, entry, layout_free(rule.value))
            yield not_checked(entry, path, SYNTAX_ERROR) if hidden else missing


def _text_rule(analysis: Analysis, binding: Binding, path: str, text: bytes) -> Iterator[Finding]:
    from chesterton.syntax.expressions import find_text

    entry, found = binding.entry, []
    brief = _exported_brief(path, text)
    for span in find_text(binding.rule.value, text)[:_MOST_MATCHES]:
        if brief and brief.contains(span):
            continue
        what = f"{entry.id} forbids {quoted(span.of(text) or binding.rule.value)} here"
        found.append(Finding("forbidden-text", path, span, what, entry, layout_free(span.of(text))))
    return _judge(analysis, binding, path, found, False)


def _exported_brief(path: str, text: bytes) -> Span | None:
    """The block that `bridge` keeps in an agent's context file. It quotes the rules, and so what they forbid."""
    start = text.find(BRIEF_BEGIN.encode()) if is_prose(path) else -1
    end = text.find(BRIEF_END.encode(), start) if start >= 0 else -1
    return Span(start, end) if end >= 0 else None


def _imports(analysis: Analysis, binding: Binding, path: str, facts: FileFacts, language: Language) -> list[Finding]:
    entry, rule, now = binding.entry, binding.rule, analysis.snapshot.now
    static_only = rule.kind == "forbid-static-import"
    what = f"{entry.id} forbids importing {quoted(rule.value)}{' statically' if static_only else ''}"
    by_line: dict[Span, Finding] = {}
    for one in facts.imports:
        names = names_of(one, rule.value, path, language, now.paths) if one.static or not static_only else []
        if any(is_module(name, rule.value, language) for name in names):
            finding = Finding(
                "forbidden-import", path, one.span, what, entry, one.module, cause=cause_at(path, one.span)
            )
            by_line.setdefault(line_span(now.text(path) or b"", one.span.start), finding)
    return list(by_line.values())


def _dependencies(binding: Binding, path: str, facts: FileFacts) -> list[Finding]:
    entry, rule, found = binding.entry, binding.rule, []
    for name, span, ecosystem, runtime in facts.dependencies:
        if rule.kind == "forbid-dependency" and same_package(ecosystem, rule.value, name):
            what = f"{entry.id} forbids depending on {quoted(name)}"
        elif rule.kind != "forbid-dependency" and runtime and not _allows(rule.allowed, ecosystem, name):
            what = f"{quoted(name)} is not among the runtime dependencies that {entry.id} allows"
        else:
            continue
        found.append(Finding("forbidden-dependency", path, span, what, entry, name.lower(), cause=cause_at(path, span)))
    return found


def _allows(allowed: Sequence[str], ecosystem: Ecosystem, name: str) -> bool:
    return any(same_package(ecosystem, written, name) for written in allowed)


def _code(binding: Binding, path: str, text: bytes, facts: FileFacts) -> list[Finding]:
    entry, rule = binding.entry, binding.rule
    if rule.kind == "failed-code":
        when = f" on {entry.date}" if entry.date else ""
        what = f"This code was tried{when} and failed, as {entry.id} records"
        spans = [one.span for one in facts.occurrences if one.snippet.code == rule.value]
        subject = layout_free(rule.value)
        return [Finding("failure-repeated", path, s, what, entry, subject, cause=cause_at(path, s)) for s in spans]
    spans = [match.span for match in facts.matches if match.pattern == rule.value and rule.kind.endswith("-code")]
    return [
        Finding(
            "forbidden-code",
            path,
            span,
            f"{entry.id} forbids {quoted(span.of(text) if rule.language else rule.value)} here",
            entry,
            layout_free(span.of(text)),
            cause=cause_at(path, span),
        )
        for span in spans
    ]


def _is_hidden(binding: Binding, text: bytes, facts: FileFacts, language: Language | None) -> bool:
    """Whether a syntax error covers code that might have matched."""
    regions = (text[start:end] for start, end in facts.errors)
    if binding.rule.kind in _IMPORT_RULES:
        return any(telltale(binding.rule.value) in region for region in regions)
    if binding.rule.kind == "forbid-dependency":
        return any(telltale(binding.rule.value).lower() in region.lower() for region in regions)
    return any(_may_match(binding, "", region, language) for region in regions)
