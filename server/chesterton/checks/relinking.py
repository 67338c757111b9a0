"""Edits that point a log's items at new places."""

from collections.abc import Mapping

from chesterton.analysis.analysis import Analysis
from chesterton.analysis.locator import Locator
from chesterton.analysis.reach import named_targets
from chesterton.model.entry import Target
from chesterton.model.finding import Edit
from chesterton.model.text import Span


def replace_item(log: str, item: Target, place: str) -> Edit:
    return Edit(log, item.span, place)


def add_item(log: str, text: bytes, item: Target, place: str) -> Edit:
    """A further item after `item`, quoted as that one is."""
    quote = text[item.span.end : item.span.end + 1].decode(errors="ignore")
    quote = quote if quote in ("`", '"', "'") else ""
    end = item.span.end + len(quote)
    return Edit(log, Span(end, end), f", {quote}{place}{quote}")


def relink_edits(analysis: Analysis, renames: Mapping[str, str]) -> list[Edit]:
    """What the logs need when these files or folders are renamed."""
    resolver = analysis.records.resolver
    edits: dict[tuple[str, Span], Edit] = {}
    for entry in analysis.catalog.entries:
        named: list[tuple[Target, Locator | None]] = [(t, resolver.locate(t, entry.path)) for t in named_targets(entry)]
        # A link relative to the log, or a bare name that still leads to the file, is prose best left as it is.
        named += [
            (t, found) for t in entry.mentions if (found := resolver.mentioned(t, entry.path)) and found.path == t.path
        ]
        for target, locator in named:
            for old, new in renames.items():
                if locator and (locator.path == old or locator.path.startswith(old + "/")):
                    place = locator._replace(path=new + locator.path[len(old) :])
                    edits[entry.path, target.span] = replace_item(entry.path, target, str(place))
    return list(edits.values())
