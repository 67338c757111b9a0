"""What a heading's words say its section is for, where that is something other than an entry."""

import re
from functools import lru_cache
from typing import Literal

Role = Literal["template", "example", "preface", "index", "aside", "part", "container", ""]
"""A `preface` is about the log, and an `aside` rounds it off. A `container` only gathers entries."""

_RECORD = r"(?:entry|entries|decisions?|adrs?|records?|logs?|lessons?|failures?|files?|documents?|docs?)"
_WORDINGS: dict[Role, tuple[str, ...]] = {
    "template": (
        rf"(?:(?:new|the|(?:sample )?{_RECORD}) )*(?:template|format|example)s?"
        rf"(?: (?:entry|for (?:\w+ ){{0,2}}{_RECORD}|\(.*))?",
        r"(?:新增?|记录|条目|决策|日志|教训|填写|追加|标准|推荐|使用|記録|adr ?){0,3}(?:模板|格式|示例|テンプレート)",
        r"(?:plantilla|formato|modelo|modèle|vorlage|шаблон|템플릿)"
        r"(?:(?: \w+){0,2} (?:adr|d[eé]cis|entrad|entrée|regist|lecci|eintr|entsch|запис|решен)\w*(?: \w+)?)?",
    ),
    "example": (r"example(?: entry)?[:：] .*|示例[:：].*",),
    "index": (
        r"(?:\w+ ){0,2}(?:index|summary|overview|contents|toc)(?: (?:by|of) [\w ]+| table| matrix)?",
        r"(?:quick )?(?:reference|navigation|links)(?: \w+)?|sections|at a glance|tl;dr|decision (?:matrix|timeline)",
        r"\w{0,4}(?:索引|目录|总览|一览|汇总|总结|概述|概览|速查表?|决策矩阵|目次|一覧|목차|요약)",
        r"[ií]ndice(?: \w+)?|resumen|resumo|sommaire|übersicht|inhalt|содержание",
    ),
    "preface": (
        r"how to .*(?:log|file|document|entry|entries|decisions?|lessons?)|how to use|how this .*|about(?: this .*)?",
        r"(?:purpose|usage)(?:\W+(?:and )?(?:usage|scope|instructions))*|introduction|conventions?|legend|rules",
        r"status(?:es| \w+)|guidelines|instructions|maintenance|(?:change|revision) ?(?:log|history)",
        r"(?:decision log|adr) (?:rules|protocol|process|maintenance)|what is an adr|什么是 ?adr|关于本\w+",
        r"(?:记录|使用|维护|填写|编写|写入|更新|文档|状态|编号|决策|追加){0,2}(?:说明|规则|规范|约定|目的)",
        r"(?:记录|記録|使用|填写)方[法式]|(?:文档)?(?:变更|更新|修订)(?:记录|历史|日志)",
    ),
    "aside": (
        r"(?:why|what|role of|purpose of|scope of) this (?:file|document|log)(?: .*)?|(?:basic|update|amendment) rules",
        r"(?:update|version) (?:log|history)",
        r"(?:when|what|where) to (?:add|record|log|write)(?: \w+){0,2}|what (?:belongs|goes) here|updated by",
        r"references?|related(?: \w+)?|see also|notes?|glossary|appendix.*|(?:further|recommended) reading",
        r"(?:additional |useful |external )?resources|sources?(?: documents)?|(?:final )?conclusions?|final thoughts",
        r"(?:\w+[ -]){0,3}checklists?(?: for .*)?|(?:key )?assumptions(?: made)?|(?:known )?limitations",
        r"open (?:questions|items)|todo|next steps|action items|roadmap|contributing",
        r"(?:template|example)s? (?:for|für) .*",
        r"future (?:work|considerations|decisions|improvements|enhancements|revisions)(?: (?:to )?\w+)?",
        r"what (?:i|we)\W?(?:d|would) (?:do|change|improve|build) (?:differently|next|with more).*",
        r"后续(?:行动|计划|工作|待办)|下一步|待办(?:事项)?|结语|附录.*|\w{0,8}(?:检查|自检)清单|\w{0,6}(?:示例|模板)",
        r".{0,8}(?:使用规则|更新流程)|相关(?:文档|链接)|\w{0,4}(?:简介|门槛|参考|参考资料)",
        r"zweck|propósito|objetivo|conclusi[oó]n|conclusão|fazit|pr[oó]ximos pas+os|refer[eê]ncias",
    ),
    "part": (
        r"(?:option|alternative|approach|attempt|step|方案|选项|尝试|步骤|시도) ?#?(?:[A-H]|\d\d?|[一二三四五])\b.*",
    ),
    "container": (
        r"(?:\w+ ){0,3}(?:decisions|decisions? (?:log|records?)|lessons(?: learn(?:ed|t))?|failures|failure log)",
        r"decisions (?:made|taken)",
        r"(?:\w+ ){0,2}(?:entries|adrs)|log|records|\w{0,4}(?:决策|失败|踩坑)(?:日志|记录|列表)",
        r"(?:\w+ )?(?:decisiones|decisões|décisions|entscheidungen|решения)(?: \w+)?",
    ),
}
_ORDINAL = re.compile(r"(?:[一二三四五六七八九十]{1,3}[、.．]|[IVX]{1,4}\.|[A-H]\.) ?")
_REMARK = re.compile(r" ?[(（]| [—–-] ")
_TO_FILL_IN = re.compile(
    r"(?i)[\s*_-]*(?:\[[^\]]*\]|<[^>]*>|[(（]?(?:none(?: yet)?|tbd|todo|暂无|待补充)[.。]?[)）]?"
    rf"|(?:(?:nothing to record|no (?:entries|lessons)) yet|add (?:new )?{_RECORD} here)(?:\. .*[*_])?"
    r"|\(fill in .*\))[\s*_.]*"
)
_LONGEST = 80


@lru_cache(maxsize=1024)
def role_of(words: str) -> Role:
    """A remark after the words, as in `Decisions (newest first)`, changes nothing for a container or an index."""
    words = words[ordinal.end() :] if (ordinal := _ORDINAL.match(words)) else words
    for role, wordings in _WORDINGS.items():
        told = _REMARK.split(words)[0] if role in ("container", "index") else words
        if len(told) < _LONGEST and re.fullmatch(rf"(?i)\W*(?:{'|'.join(wordings)})\W*", told):
            return role
    return ""


def is_to_fill_in(line: str) -> bool:
    """Whether it only holds a place, as `(none yet)` and `_Add lessons here._` do."""
    return bool(_TO_FILL_IN.fullmatch(line[:300]))
