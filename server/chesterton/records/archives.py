"""What is moved out of `X.md` goes to `X.archive.md` beside it, where its relative paths still mean the same."""

from posixpath import splitext

SESSION_ARCHIVE = "session-archive.md"
_MARK = ".archive"


def archive_of(path: str) -> str:
    stem, ending = splitext(path)
    return stem + _MARK + (ending or ".md")


def is_archive(path: str) -> bool:
    return _MARK in path and splitext(path)[0].endswith(_MARK)


def original_of(path: str) -> str:
    """The file whose archive `path` is, or else `path` itself."""
    stem, ending = splitext(path)
    return stem.removesuffix(_MARK) + ending
