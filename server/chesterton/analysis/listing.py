"""A set of file paths that can be searched by folder, glob and suffix."""

from bisect import bisect_left
from collections.abc import Collection, Iterator
from functools import cached_property

from chesterton.analysis.globs import fixed_folder, matcher


class Listing:
    def __init__(self, paths: Collection[str]) -> None:
        self.paths = paths

    @cached_property
    def ordered(self) -> list[str]:
        return sorted(self.paths)

    def under(self, folder: str) -> list[str]:
        """`folder` is empty or ends with `/`."""
        if not folder:
            return self.ordered
        return self.ordered[bisect_left(self.ordered, folder) : bisect_left(self.ordered, folder[:-1] + "0")]

    def has_folder(self, folder: str) -> bool:
        index = bisect_left(self.ordered, folder)
        return index < len(self.ordered) and self.ordered[index].startswith(folder)

    def matching(self, glob: str) -> Iterator[str]:
        return filter(matcher(glob), self.under(fixed_folder(glob)))

    def ending_with(self, suffix: str) -> list[str]:
        """Files, or for a suffix that ends with `/` folders, whose last segments are `suffix`."""
        name = suffix[suffix.rfind("/", 0, -1) + 1 :]
        return [path for path in self._by_name.get(name, ()) if path.endswith("/" + suffix)]

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        names: dict[str, list[str]] = {}
        folders = {""}
        for path in self.paths:
            cut = path.rfind("/") + 1
            names.setdefault(path[cut:], []).append(path)
            while (folder := path[:cut]) not in folders:
                folders.add(folder)
                cut = path.rfind("/", 0, cut - 1) + 1
                names.setdefault(folder[cut:], []).append(folder)
        return names


def folders_above(path: str) -> list[str]:
    """Nearest first, each with its `/`. The last is the root, which is empty."""
    folders = []
    cut = len(path)
    while cut:
        cut = path.rfind("/", 0, cut - 1) + 1
        folders.append(path[:cut])
    return folders
