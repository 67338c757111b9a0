"""The ids by which one entry names others."""

import re
from collections.abc import Iterator

from chesterton.records.dates import DATE
from chesterton.records.ids import DASHES, WORDED_ID
from chesterton.records.naming import id_of_file

_ID = (
    r"\[(?P<text>[^\]]{0,200})\]\((?P<page>[^)\s#]{0,300})[^)\s]{0,200}\)"
    r"|(?P<file>(?<![\w-])\d{4}[\d-]{0,8}-[a-z][a-z0-9-]{0,200})(?:\.md)?"
    r"|(?<![A-Za-z0-9-])(?P<id>(?:(?i:ADR|Decision) ?#?|[A-Za-z]{1,12}(?:-[A-Z]{1,12})?-|[A-Z]{1,5}\.?"
    r"|[#§])\d{1,14}(?:[-.]\d+)*[A-Za-z]?)(?![A-Za-z0-9])"
)
_ID_DASH = rf"(?<=[A-Za-z]){DASHES}(?=\d)"
_FILLER = rf"(?i:\band\b)|[和与及]|[(（]{DATE}[)）]|[\W_]"
_BARE_ID = rf"{WORDED_ID}|(?![A-Z])(?:\d{{1,5}}|`[^\W_]+(?:-[^\W_]+)*`|[^\W_A-Z]+(?:-[^\W_A-Z]+)+)"


def ids_in(text: str) -> Iterator[str]:
    text = re.sub(_ID_DASH, "-", text)
    if listed := _bare_list(text):
        yield from listed
        return
    for match in re.finditer(_ID, text):
        if match["id"] or match["file"]:
            yield match["id"] or id_of_file(match["file"] + ".md")
        elif (named := re.match(_ID, match["text"])) and named["id"]:
            yield named["id"]
        elif match["page"].endswith(".md"):
            yield id_of_file(match["page"])


def is_only_ids(text: str) -> bool:
    rest, count = re.subn(_ID, "", re.sub(_ID_DASH, "-", text))
    return bool(_bare_list(text)) or (count > 0 and not re.sub(_FILLER, "", rest))


def _bare_list(text: str) -> list[str]:
    """Numbers and ids made from titles cannot be told from prose, except in a value that holds nothing else."""
    items = [item.strip() for item in re.split("[,，、]", text.rstrip(".。"))]
    return [item.strip("`") for item in items] if all(re.fullmatch(_BARE_ID, item) for item in items) else []
