"""What each field label means, in all its spellings."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import Literal, get_args

from chesterton.model.entry import RecordKind, RuleKind

LogLanguage = Literal["en", "zh"]
RULE_KEYS: frozenset[str] = frozenset(get_args(RuleKind))

# The English label that is written, the Chinese one, then others that are only read.
# Case, emphasis and a plural `s` are ignored. A comma separates spellings.
_SPELLINGS = {
    "id": "ID, 编号, #, No, Nr, Number, Ref, ADR, Decision ID, Decision No, 序号, 番号, 決策編號, 决策编号",
    "title": "Title, 标题, Topic, Subject, Name, Summary, 主题, 議題, 议题, 摘要, タイトル, Título",
    "status": "Status, 状态, State, Decision status, 狀態, 状態, ステータス, Estado, Статус, Durum, Statut, Stato, "
    "상태",
    "date": "Date, 日期, Decided, Decided on, Decision date, Date decided, Created, Last updated, Timestamp, When, "
    "时间, 决策日期, 决策时间, 日付, Fecha, Data, Datum, Tarih, Дата, 날짜",
    "context": "Context, 背景, Background, Context and problem statement, Problem, Problem statement, Objective, "
    "Issue, Roadblock, Question, Situation, What was wrong, 背景问题, 问题, 上下文, 场景, 課題, Contexto, "
    "Problema, Contexte, "
    "Kontext, Контекст, Contesto, Problème, Проблема, 问题描述, 决策背景, 情境, 배경, 문제, Konteks",
    "decision": "Decision, 决策, Decision outcome, Decision made, Chosen option, Chosen, Choice, Proposal, What, "
    "What we decided, 决定, 決定, 決策, 决策事项, 决策内容, 选定方案, 选择, 结论, 判断, 決定内容, 決定事項, Decisión, "
    "Decisão, Décision, Entscheidung, Решение, Karar, 결정, Decisione, Choix, Besluit, "
    "Keputusan, 最终选择, 最终决策, 决策结论, "
    "Final decision",
    "reason": "Reason, 理由, Why, Rationale, Reasoning, Justification, Motivation, Why this was chosen, Because, "
    "原因, 推理, 依据, 决策依据, 决策理由, 根拠, Warum, Почему, Причина, 이유, Motivación, Motivo, Razón, Begründung, "
    "Why chosen, Decision rationale, 选择理由, 근거, 결정 이유, Pourquoi, Por qué, Por quê, Justificación, "
    "Justificativa, Обоснование, Alasan",
    "constraints": "Constraints, 约束, Rule, Core rule, Required, Prohibited, Forbidden, Non-negotiables, Invariant, "
    "Don't, Do's and don'ts, 約束, 约束条件, 约束与影响, 限制, 边界, 禁止, 禁止事项, 制約",
    "options": "Alternatives, 可选方案, Alternatives considered, Considered options, Options, Options considered, "
    "Rejected, Rejected alternatives, Alternatives rejected, 考虑的选项, 备选方案, 替代方案, 被否决方案, 代替案, "
    "Opciones consideradas, Alternativas, Alternativas descartadas, Options considérées, 选项, 考虑过的替代方案",
    "effects": "Consequences, 影响, Expected consequences, Impact, Implication, Tradeoff, Trade-off, 影響, 后果, "
    "影响范围, 预算影响, 注意, Consecuencias, Consequência, Последствия, 代价, Conséquence, Konsequenzen, "
    "Conseguenze, Conseguenza, Impacto, 영향",
    "tried": "Tried, 尝试, What we tried, What was tried, Attempt, Attempted, Approach, 尝试方案, 做法",
    "result": "Result, 结果, Outcome, Failure, Symptom, What happened, What broke, What failed, What went wrong, "
    "Mistake, Error, 问题现象, 现象, 症状, 发现, 結果, What didn't work, Síntoma, Sintoma, 증상, 결과",
    "cause": "Cause, 根因, Root cause, Why it failed, Likely cause, 根因分析, 原因分析, 根本原因, 失败原因, "
    "Why it happens, Why it happened, Why this fails, Causa, Causa raíz, Causa raiz, 원인",
    "lesson": "Lesson, 教训, Lesson learned, Lessons learned, Learning, Takeaway, Do instead, What it taught, "
    "Prevention, Current rule, Rule to remember, Guard, 规避措施, 教訓, 核心教训, 经验, 经验教训, 正确做法, 预防, "
    "Key lesson, Key learning, Key takeaway, Prevention strategy, 通用教训, 교훈, Lección, Lição aprendida",
    "fix": "Fix, 修复, Solution, Resolution, Workaround, Fix applied, 对策, 解法, 解决办法, 修法, 建议修法, 解决, "
    "解决方案, Solución, Solução, 해결",
    "files": "Files, 关联文件, Related files, Affected files, Files affected, Files changed, Files created, "
    "Files modified, Files touched, Paths, 相关文件, 文件, 涉及文件, 影响文件, 關聯文件, 相關文件, 相關檔案, "
    "関連ファイル",
    "scope": "Applies to, 适用范围",
    "except": "Except, 排除, Exclude, Except files, 例外, 除外, 排除文件",
    "protect": "Protect, 保护, Protected, Protect file, Protect symbol, Protected file, Protected symbol, 保護, 受保护",
    "protect-code": "Protect code, 保护代码, Protected code, 保護代碼",
    "forbid-import": "Forbid import, 禁止导入, Forbidden import, Banned import, Ban import, 禁止引入, 禁止 import, "
    "禁止導入",
    "forbid-static-import": "Forbid static import, 禁止静态导入, Forbidden static import",
    "forbid-dependency": "Forbid dependency, 禁止依赖, Forbidden dependency, Banned dependency, 禁止依賴, 禁用依赖",
    "allow-only-dependency": "Allow only dependency, 仅允许依赖, Only allow dependency, 只允许依赖",
    "forbid-code": "Forbid code, 禁止代码, Forbidden code, 禁止代碼",
    "require-code": "Require code, 必需代码, Required code, 必须代码, 要求代码, 必须包含代码",
    "forbid-text": "Forbid text, 禁止文本, Forbidden text",
    "require-text": "Require text, 必需文本, Required text, 必须文本, 要求文本, 必须包含文本",
    "forbid-file": "Forbid file, 禁止文件, Forbidden file",
    "change-together": "Change together, 同步修改, Changed together, 一起修改, 同时修改, 同步变更",
    "failed-code": "Failed code, 失败代码, 失敗代碼",
    "supersedes": "Supersedes, 取代, Supercedes, Replaces, 替代",
    "superseded-by": "Superseded by, 被取代, Superceded by, Replaced by, Reemplazada por",
    "amended": "Amended, 修订, Amendment, 修訂, 已修订",
    "until": "Until, 有效期至, Valid until, Expires, Expiry, 有效期, 截止, 截止日期, 失效日期",
    "severity": "Severity, 严重级别, 严重程度, 严重性, 级别",
    "waivable": "Waivable, 可豁免, 允许豁免",
    "source": "Source, 来源, 來源",
    "pinned": "Pinned, 置顶, 固定",
    "private": "Private, 私有, 私密",
    "references": "References, 参考, Evidence, Related, Links, See also, Authority, Implementation, "
    "Implementation details, Scope, Where, Verification, Commit, Amends, Amended by, 证据, 相关, 关联",
    "other": "Notes, 备注, Owner, Author, Decider, Project, Product, Category, Tags, Reconsider when, Revisit when, "
    "When to reconsider, Reversible by, Decision drivers, 决策人, 相关方, 负责人",
}
_FOR_FAILURES = ("tried", "result", "lesson", "failed-code")
_FOR_DECISIONS = ("context", "decision", "reason", "constraints")
_ONLY_READ = ("id", "title", "options", "effects", "cause", "fix", "scope", "superseded-by", "references", "other")
_TAKE_AN_ARTICLE = ("context", "decision", "reason", "result", "cause", "lesson", "fix")
_STEERING = ("files", "except", "supersedes", "waivable")


def label_for(key: str, language: str) -> str:
    return _SPELLINGS[key].split(", ")[language == "zh"]


def spellings(kind: RecordKind, language: str) -> list[tuple[str, str]]:
    """The (key, label) pairs worth offering to someone who writes this kind of entry."""
    left_out = _ONLY_READ + (_FOR_FAILURES if kind == "decision" else _FOR_DECISIONS)
    return [(key, label_for(key, language)) for key in _SPELLINGS if key not in left_out]


@lru_cache(maxsize=4096)
def key_of(label: str) -> str:
    """Empty for a label that is not known. `状态 / Status` and `Status (2026)` go by their first part."""
    label = unicodedata.normalize("NFKC", label)
    keys = _keys()
    if key := keys.get(_fold(label)):
        return key
    if (key := keys.get(_fold(re.sub(r"(?i)^\W*the ", "", label)), "")) in _TAKE_AN_ARTICLE:
        return key
    parts = re.split(r"[/(|]|(?<=[一-鿿]) +(?=[A-Za-z])|(?<=[A-Za-z]) +(?=[一-鿿])", label)
    found = [keys.get(_fold(part), "") for part in parts]
    # `Supersedes / amends` and `Protect (later)` do not say that the entry retires or protects anything.
    if found[0] in RULE_KEYS | {"supersedes"}:
        return found[0] if set(found) == {found[0]} or label.isascii() == parts[0].isascii() != ("/" in label) else ""
    return found[0] or (found[-1] if re.fullmatch(r"[一-鿿]{1,8} ?", parts[0]) else "")


@lru_cache(maxsize=4096)
def likely_meant(label: str, *, loosely: bool) -> str:
    """The key of the rule, or of the field that steers rules, that an unknown label is a slip for.

    `loosely` takes any `Forbid …` or `Require …` for one.
    """
    from difflib import get_close_matches

    folded = _fold(unicodedata.normalize("NFKC", label))
    known = {spelling: key for spelling, key in _keys().items() if key in RULE_KEYS or key in _STEERING}
    close = get_close_matches(folded, known, 1, 0.82 if folded.isascii() else 0.75)
    close = close or [spelling for spelling in known if sorted(spelling) == sorted(folded)]
    if loosely and not close and re.fullmatch(r"(?i)(?:forbid|require)(?: \w+)?", label):
        close = get_close_matches(folded, known, 1, 0)
    return known[close[0]] if close else ""


def language_of_log(text: str | bytes) -> LogLanguage:
    """A Chinese log is full of English names, while an English one holds next to no Chinese."""
    sample = text[:20_000] if isinstance(text, str) else text[:40_000].decode(errors="ignore")
    return "zh" if len(re.findall("[一-鿿]", sample)) * 2 > len(re.findall("[A-Za-z]+", sample)) else "en"


def language_of_labels(labels: list[str]) -> str:
    """Empty if they do not tell, as bilingual ones do not."""
    english, chinese = sum(map(str.isascii, labels)), sum(bool(re.fullmatch("[一-鿿]+", label)) for label in labels)
    return "" if english == chinese else "en" if english > chinese else "zh"


@cache
def _keys() -> dict[str, str]:
    return {_fold(label): key for key, labels in _SPELLINGS.items() for label in labels.split(", ")}


def _fold(label: str) -> str:
    plain = re.sub(r"\(s\)|[^\w#]|_", "", label.casefold().replace("&", "and"))
    return re.sub("cies$", "cy", plain).removesuffix("s")
