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
    logs = {path: kind for path in pages if re.search(_HINT, path) and (kind := _kind_of(path))}
    # Beside other records, a folder's front page is only their index.
    folders = {adr_folder_of(path) for path in logs if not is_front_page(path)}
    return {path: kind for path, kind in logs.items() if not (is_front_page(path) and adr_folder_of(path) in folders)}


def is_adr(path: str) -> bool:
    """Whether the file is one record of a folder of them."""
    name = original_of(path).rpartition("/")[2]
    if not name.lower().endswith(_EXTENSIONS):
        return False
    stem = _plain(name.rpartition(".")[0])
    if re.fullmatch(f"{_DECISION_NAME}|{_FAILURE_NAME}|{_NOT_A_RECORD}", stem):
        return False
    return stem != "log" and bool(adr_folder_of(path) or re.match(r"adr\d{3}", stem))


def is_doubtful(path: str) -> bool:
    """Whether only its content can show that the file holds records.

    `adr.md` and `adr/README.md` are as often pages about records, and `adr/drafts/notes.md` supporting material.
    """
    folder, _, name = path.rpartition("/")
    stem = _plain(name.partition(".")[0])
    is_nested = is_adr(path) and adr_folder_of(path) not in ("", folder)
    return stem in ("adr", "adrs") or is_front_page(path) or (is_nested and not re.match(r"(?:adr)?\d{3}", stem))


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
    if is_front_page(path) or (stem == "log" and adr_folder_of(path)):
        return "decision"
    stem = stem.lstrip("0123456789") if not is_adr(path) else ""
    if re.fullmatch(_FAILURE_NAME, stem):
        return "failure"
    return "decision" if re.fullmatch(_DECISION_NAME, stem) or is_adr(path) else None


def adr_folder_of(path: str) -> str:
    """The one that holds the file, directly or in a subfolder."""
    parent = path.rpartition("/")[0]
    folders = (parent, parent.rpartition("/")[0])
    return next((folder for folder in folders if re.fullmatch(_ADR_FOLDER, _plain(folder.rpartition("/")[2]))), "")


def is_front_page(path: str) -> bool:
    folder, _, name = path.rpartition("/")
    return name.lower() in ("readme.md", "index.md") and adr_folder_of(path) == folder != ""


def _plain(name: str) -> str:
    return re.sub(r"[-_. ]", "", name.lower())
