"""Which files are logs, going by their names alone."""

import re
from collections.abc import Iterable

from chesterton.model.entry import RecordKind
from chesterton.records.archives import SESSION_ARCHIVE, original_of

_EXTENSIONS = (".md", ".markdown", ".mdx")
_BOOT_FOLDER = ".init.d"

# Names are compared in lower case, without the marks between their words.
_QUALIFIERS = r"(?:architecture|architectural|arch|design|technical|tech|project|product|key|engineering)?"
_DECISION_NAME = (
    rf"{_QUALIFIERS}(?:decisions|decisions?(?:log|records?|register|journal|history))|adrs?|adrlog"
    r"|(?:架构|技术|设计|项目)?(?:决策|決策)(?:日志|记录|日誌|記錄|紀錄)?|(?:意思)?決定(?:ログ|記録|事項)"
)
_FAILURE_NAME = (
    r"failures|failures?log|(?:lessons|lessonslearned|lessonslearnt)(?:log)?|failed(?:approaches|attempts)"
    r"|mistakes(?:log)?|踩坑(?:笔记|总结)"
    r"|(?:失败|失敗|踩坑|教训)(?:日志|记录|日誌|記錄)|经验教训|教训"
)
_ADR_FOLDER = rf"adrs?|{_QUALIFIERS}(?:decisions|decisions?(?:records?|log))|(?:架构)?决策(?:记录)?"
_NOT_A_RECORD = (
    r"(?:adr)?[\dxn]*(?:adr|madr|decision)?(?:readme|index|toc|summary|contributing|changelog|template|模板)(?:zh"
    r"|cn|en)*"
    r"|(?:adr)?template.*|[a-z]{1,2}drtemplate|agents|claude"
)
_HINT = r"(?i)decision|adr|fail|lesson|mistake|决策|決|失败|失敗|踩坑|教训"
_OTHER_PROJECTS = frozenset(
    {"node_modules", "vendor", "third_party", "site-packages", "fixtures", "__fixtures__", "testdata"}
)


def find_logs(paths: Iterable[str]) -> dict[str, RecordKind]:
    pages = (path for path in paths if path[-9:].lower().endswith(_EXTENSIONS))
    return {path: kind for path in pages if re.search(_HINT, path) and (kind := _kind_of(path))}


def is_adr(path: str) -> bool:
    """Whether the file is one record of a folder of them."""
    *folders, name = original_of(path).split("/")
    if not name.lower().endswith(_EXTENSIONS):
        return False
    stem = _plain(name.rpartition(".")[0])
    if re.fullmatch(f"{_DECISION_NAME}|{_FAILURE_NAME}|{_NOT_A_RECORD}", stem):
        return False
    if folders and re.fullmatch(_ADR_FOLDER, _plain(folders[-1])):
        return True
    # Records sorted into subfolders are numbered; what else lies there is supporting material.
    nested = len(folders) > 1 and re.fullmatch(_ADR_FOLDER, _plain(folders[-2]))
    return bool(re.match(r"(?:adr)?\d{3}" if nested else r"adr\d{3}", stem))


def may_be_a_manual(path: str) -> bool:
    """`adr.md` is as often a page about decision records as a log of them."""
    return _plain(path.rpartition("/")[2].partition(".")[0]) in ("adr", "adrs")


def is_boot_file(path: str) -> bool:
    *folders, name = path.split("/")
    return _BOOT_FOLDER in folders or name.lower() in ("agent_init.md", SESSION_ARCHIVE)


def _kind_of(path: str) -> RecordKind | None:
    *folders, name = original_of(path).split("/")
    stem = _plain(name.rpartition(".")[0])
    if not _OTHER_PROJECTS.isdisjoint(folders):
        return None
    if folders[-1:] == [_BOOT_FOLDER]:
        if re.search("decision|决策", stem):
            return "decision"
        return "failure" if re.search("failure|lesson|失败|教训", stem) else None
    stem = stem.lstrip("0123456789") if not is_adr(path) else ""
    if re.fullmatch(_FAILURE_NAME, stem):
        return "failure"
    return "decision" if re.fullmatch(_DECISION_NAME, stem) or is_adr(path) else None


def _plain(name: str) -> str:
    return re.sub(r"[-_. ]", "", name.lower())
