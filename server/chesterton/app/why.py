"""The entries that are linked to a place."""

from chesterton.analysis.analysis import Analysis
from chesterton.analysis.links import Link, links_at, links_in, links_under, one_per_entry
from chesterton.model.errors import UserError


def why(analysis: Analysis, path: str, line: int | None = None) -> list[Link]:
    """One link for each entry, most specific first. The file need not exist yet, and `line` counts from 1."""
    folder = path and path + "/"
    if path not in analysis.snapshot.listing.paths and analysis.snapshot.listing.has_folder(folder):
        return one_per_entry(links_under(analysis, folder))
    if line is None:
        return one_per_entry(links_in(analysis, path))
    lines = analysis.snapshot.now.lines(path)
    if not 1 <= line <= lines.line_count:
        raise UserError(f"{path} has no line {line}")
    return links_at(analysis, path, *lines.line(line - 1))
