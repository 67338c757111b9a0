"""Globs as records write them: `*` stays in a folder, `**` spans any number, braces expand, dot folders match."""

import posixpath
import re
from collections.abc import Callable, Iterable
from functools import lru_cache

from chesterton.model.limits import MAX_BRACE_EXPANSIONS

_MAGIC = re.compile(r"[*?\[{]")
# The matcher backtracks, so its time grows with the power of this number.
_MAX_STARS_IN_A_NAME = 5


def tidy_path(written: str) -> str:
    return written.replace("\\", "/").removeprefix("./")


def tidy_items(written: Iterable[str]) -> tuple[str, ...]:
    """The `path` and `path::symbol` items that a user gave, each once."""
    return tuple(dict.fromkeys(tidy_path(item.strip()) for item in written if item.strip()))


def is_glob(path: str) -> bool:
    return _MAGIC.search(path) is not None


def fixed_folder(glob: str) -> str:
    """The folder, with its `/`, under which every match lies."""
    magic = _MAGIC.search(glob)
    return glob[: glob.rfind("/", 0, magic.start() if magic else len(glob)) + 1]


def path_problem(path: str) -> str:
    """Why a root-relative path or glob cannot be used, as a clause. Empty if it can."""
    if path.startswith(("/", "~/")) or path[1:3] == ":/" or posixpath.normpath(path).split("/")[0] == "..":
        return "is outside the project"
    if not is_glob(path):
        return ""
    if path.count("{") != path.count("}"):
        return "has an unclosed brace"
    names = re.split("[/,]", path)
    if path.count("**") > _MAX_STARS_IN_A_NAME or any(name.count("*") > _MAX_STARS_IN_A_NAME for name in names):
        return f"has more than {_MAX_STARS_IN_A_NAME} wildcards in one name, or more than that many `**`"
    if "{" in path:
        import bracex

        try:
            bracex.expand(path, limit=MAX_BRACE_EXPANSIONS)
        except (bracex.ExpansionLimitException, RecursionError):
            return f"expands to more than {MAX_BRACE_EXPANSIONS} paths"
    return ""


@lru_cache(maxsize=16_384)
def matcher(glob: str) -> Callable[[str], bool]:
    """Tests a file's path against a glob that has no `path_problem`. One ending in `/` matches all under it."""
    if glob.endswith("/"):
        glob += "**"
    folder = fixed_folder(glob)
    rest = glob[len(folder) :]
    # Nearly every glob has one of these two forms, and they need no library, which a hook has no time to import.
    if rest == "**":
        return lambda path: path.startswith(folder)
    if rest.startswith("**/*") and "/" not in rest[4:] and not is_glob(rest[4:]):
        ending = rest[4:]
        return lambda path: path.endswith(ending) and path.startswith(folder)

    from wcmatch import glob as wcmatch

    flags = wcmatch.GLOBSTAR | wcmatch.BRACE | wcmatch.DOTGLOB | wcmatch.FORCEUNIX | wcmatch.CASE
    expression = re.compile("|".join(wcmatch.translate(glob, flags=flags, limit=MAX_BRACE_EXPANSIONS)[0]))
    return lambda path: expression.match(path) is not None


def selector(items: Iterable[str]) -> Callable[[str], bool]:
    """Tests a path against files, folders and globs, all from the root."""
    items = tuple(items)
    folders = tuple(item.rstrip("/") + "/" for item in items)
    globs = [matcher(item) for item in items if is_glob(item)]
    return lambda path: path in items or path.startswith(folders) or any(glob(path) for glob in globs)
