"""Files are known by their real path. The client hears of them in its own spelling."""

import os
from functools import lru_cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

from pygls.uris import to_fs_path


def spelled_path(uri: str) -> Path | None:
    """None for any scheme but `file:`, so that the `git:` side of a diff never stands in for the real file."""
    try:
        parts = urlsplit(uri)
    except ValueError:
        return None
    if parts.scheme != "file" or "%00" in uri or "\0" in uri:
        return None
    if os.name == "nt":
        return Path(to_fs_path(uri) or "")
    return Path(unquote(parts.path, errors="surrogateescape"))


def real_path(uri: str) -> Path | None:
    path = spelled_path(uri)
    return path and Path(os.path.realpath(path))


class Spellings:
    """Leads back through the symlinks by which the client reached its folders."""

    def __init__(self, folder_uris: list[str]) -> None:
        pairs = []
        for spelled in filter(None, map(spelled_path, folder_uris)):
            pairs += [(Path(os.path.realpath(folder)), folder) for folder in (spelled, *spelled.parents)]
        self._pairs = sorted(pairs, key=lambda pair: -len(pair[0].parts)) if any(a != b for a, b in pairs) else []
        self.uri = lru_cache(maxsize=4096)(self._uri)

    def _uri(self, root: Path, path: str = "") -> str:
        file = Path(os.path.normpath(root / path))
        for real, spelled in self._pairs:
            if file.is_relative_to(real):
                return (spelled / file.relative_to(real)).as_uri()
        return file.as_uri()
