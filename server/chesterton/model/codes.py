"""The table of finding codes."""

from typing import NamedTuple

from chesterton.model.entry import Severity


class CodeInfo(NamedTuple):
    severity: Severity
    rank: int
    """Of the findings that share a cause, only those of the lowest rank are reported."""
    summary: str
    advice: str
    """The next step, without the ways through that the flags below allow."""
    amendable: bool = False
    """Whether a new `Amended` field accepts it."""
    in_code: bool = True
    """Whether it is about code, so that an entry's `Severity` applies to it."""
    waivable: bool = False
    """Whether it stands on code that is there, which a waiver can stand beside."""


def _forbidden(summary: str, advice: str) -> CodeInfo:
    return CodeInfo("error", 2, summary, advice, waivable=True)


def _about_records(severity: Severity, rank: int, summary: str, advice: str) -> CodeInfo:
    return CodeInfo(severity, rank, summary, advice, in_code=False)


CODES: dict[str, CodeInfo] = {
    "bad-rule": _about_records("error", 0, "A rule or log cannot work as written", "correct it in the log"),
    "link-moved": _about_records(
        "warning", 1, "A governed file or symbol was renamed or moved", "write the new place in the log"
    ),
    "forbidden-import": _forbidden("An import that a decision forbids", "remove the import"),
    "forbidden-dependency": _forbidden("A dependency that a decision forbids", "remove the dependency"),
    "forbidden-code": _forbidden("Code that a decision forbids", "rewrite the code"),
    "forbidden-text": _forbidden("Text that a decision forbids", "remove the text"),
    "forbidden-file": _forbidden("A file that a decision forbids", "remove the file"),
    "required-missing": _forbidden("A file lacks what a decision requires", "add what is required"),
    "protected-deleted": CodeInfo(
        "error", 2, "Protected code is gone", "restore it, or supersede the entry with a new decision"
    ),
    "protected-changed": CodeInfo(
        "warning", 2, "Protected code was changed", "undo the change", amendable=True, waivable=True
    ),
    "protected-duplicated": CodeInfo(
        "warning", 2, "A protected name has a second definition", "use the protected one", waivable=True
    ),
    "governed-rewritten": CodeInfo(
        "warning", 3, "Governed code was mostly replaced", "undo the rewrite", amendable=True, waivable=True
    ),
    "governed-deleted": CodeInfo("warning", 4, "Governed code is gone", "restore it", amendable=True),
    "guard-removed": CodeInfo(
        "warning", 4, "Code that a comment guards is gone", "restore it, unless the comment's reason no longer holds"
    ),
    "failure-repeated": CodeInfo(
        "warning", 4, "Code that is recorded as a failure is back", "follow the lesson", waivable=True
    ),
    "constraint-suspected": CodeInfo(
        "warning", 5, "An import or dependency that an entry's prose rules out", "do without it", waivable=True
    ),
    "stale-link": _about_records(
        "warning", 5, "An entry names something that does not exist", "correct the item, or take it out"
    ),
    "change-together": CodeInfo(
        "warning", 5, "Only part of a group of files changed", "change the rest of the group too", amendable=True
    ),
    "decision-weakened": CodeInfo(
        "warning", 5, "A decision lost force", "restore the entry, or supersede it", amendable=True, in_code=False
    ),
    "duplicate-id": _about_records("warning", 5, "Two entries share an id", "renumber this entry and its citations"),
    "bad-waiver": _about_records(
        "warning", 5, "A waiver has no reason, hides nothing or is not allowed", "correct the comment, or remove it"
    ),
    "stale-citation": _about_records(
        "info", 5, "A comment cites an unknown or retired entry", "cite the entry that holds now"
    ),
    "not-checked": _about_records(
        "warning", 5, "A rule could not run on a file", "deal with the cause, or name the file in the entry's `Except`"
    ),
}
DELETIONS = ("protected-deleted", "governed-deleted", "guard-removed")
"""These stand where code is gone, not on code that is there."""
