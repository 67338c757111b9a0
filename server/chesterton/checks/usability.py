"""Whether a rule's pattern or expression can work, and in which languages."""

from chesterton.analysis.analysis import Analysis
from chesterton.analysis.memo import Memo
from chesterton.analysis.rulebook import Binding
from chesterton.checks.wording import quoted
from chesterton.syntax.languages import Language

PATTERN_RULES = ("forbid-code", "require-code")
TEXT_RULES = ("forbid-text", "require-text")


def _pattern_problem(_: str, pattern: bytes, languages: tuple[str, ...]) -> str:
    from chesterton.syntax.patterns import pattern_problem

    return pattern_problem(pattern.decode(), languages)


def _expression_problem(_: str, expression: bytes, __: None) -> str:
    from chesterton.syntax.expressions import expression_problem

    return expression_problem(expression.decode())


def _can_match(language: str, _: bytes, __: None) -> bool:
    from chesterton.syntax.patterns import can_match

    return can_match(language)


def can_match(memo: Memo, language: Language) -> bool:
    return memo.get(_can_match, language.name, b"")


def pattern_problem(memo: Memo, pattern: str, languages: tuple[str, ...]) -> str:
    return memo.get(_pattern_problem, pattern, pattern.encode(), languages)


def expression_problem(memo: Memo, expression: str) -> str:
    return memo.get(_expression_problem, expression, expression.encode())


def suits_data(analysis: Analysis, binding: Binding) -> bool:
    """Almost anything parses as YAML, so a pattern is for data files only if it names a language or has no other."""
    if "language:" in binding.rule.value:
        return True
    return not any(language.is_code for language in analysis.rulebook.languages(binding.scope))


def rule_problem(analysis: Analysis, binding: Binding) -> str:
    rule, memo = binding.rule, analysis.snapshot.now.memo
    problem = ""
    if rule.kind in TEXT_RULES:
        problem = expression_problem(memo, rule.value)
    elif rule.kind in PATTERN_RULES:
        languages = [language for language in analysis.rulebook.languages(binding.scope) if can_match(memo, language)]
        if not suits_data(analysis, binding):
            languages = [language for language in languages if language.is_code]
        problem = pattern_problem(memo, rule.value, tuple(sorted(language.name for language in languages)))
    return f"{quoted(rule.value)}: {problem}" if problem else ""
