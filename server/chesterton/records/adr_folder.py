"""What a new file in an ADR folder is called and looks like."""

import json
import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping

from chesterton.model.entry import Draft
from chesterton.model.text import normalise
from chesterton.records.adr import read_file_block
from chesterton.records.discovery import is_adr
from chesterton.records.labels import language_of_log
from chesterton.records.markdown import Document
from chesterton.records.naming import id_of_file, slug
from chesterton.records.numbering import next_id
from chesterton.records.placing import retitled
from chesterton.records.rendering import as_text, parts_of, render_fields, style_of, title_spellings
from chesterton.records.sections import heading_title

_EXAMPLES = 10
_DATED = r"(?:19|20)\d\d(-?)[01]\d(\1[0-3]\d)?(?!\d)"


class AdrFolder:
    def __init__(self, files: Mapping[str, bytes], draft: Draft, taken: Iterable[str]) -> None:
        self._draft = draft
        documents = {path: Document(normalise(files[path]).decode()) for path in sorted(files, key=_age, reverse=True)}
        found = {path: read_file_block(document, path, draft.kind) for path, document in documents.items()}
        records = {path: (documents[path], block) for path, block in found.items() if block}
        self._taken = [*taken, *files, *(block.title.id for _, block in records.values())]
        self._examples = list(records.values())[:_EXAMPLES]
        latest = next(iter(records), "")
        self.line_end = "\r\n" if b"\r\n" in files.get(latest, b"") else "\n"
        self.new_name = self._name(latest or "0000-.md")

    def renderings(self) -> Iterator[str]:
        """The whole file: like its neighbours, then in forms that suit any title."""
        draft = self._draft
        language = language_of_log(self._examples[0][0].text if self._examples else draft.title + draft.reason)
        style = style_of(self._examples, language)
        matter = self._matter()
        parts = parts_of(draft, style, dated=False, with_status=True)
        for title in title_spellings(draft):
            yield self._with_matter(matter, title, f"{render_fields(parts, style)}\n")
        plain = render_fields(parts, style._replace(sectioned=frozenset(), before="- ", after=": ", spaced=False))
        yield self._with_matter({key: matter[key] for key in matter.keys() & {"id"}}, title, f"{plain}\n")

    def _matter(self) -> dict[str, str]:
        """The id and title, where the latest record has them in its front matter."""
        values = {}
        for document, block in self._examples[:1]:
            keys = {field.label.lower() for field in block.fields if document.lines[field.line].kind == "matter"}
            if "id" in keys and block.title.id_range:
                values["id"] = next_id(block.title.id, self._taken)
            if "title" in keys:
                values["title"] = json.dumps(as_text(self._draft.title), ensure_ascii=False)
        return values

    def _with_matter(self, matter: dict[str, str], title: str, body: str) -> str:
        front = "".join(f"{key}: {value}\n" for key, value in matter.items())
        return (f"---\n{front}---\n\n" if front else "") + f"{self._heading(title)}\n\n{body}"

    def _heading(self, title: str) -> str:
        number = re.fullmatch(r"\D*(\d+)", id_of_file(self.new_name))
        for document, block in self._examples[:1]:
            line = document.lines[block.header]
            old = heading_title(document, block.header, self._draft.kind)
            if line.text.startswith("#") and number and (old.sure or old.is_numbered):
                stem, digits = re.split(r"(?=\d)", old.id, maxsplit=1)
                fresh = stem + str(int(number[1])).zfill(len(digits) if digits.startswith("0") else 0)
                return retitled(document, line.start, old, fresh, self._draft.date, title)
        return f"# {title}"

    def _name(self, like: str) -> str:
        date, old, words = self._draft.date, id_of_file(like), slug(self._draft.title, 10, 60) or self._draft.kind
        if dated := re.match(_DATED, old):
            date = date[: 10 if dated[2] else 7].replace("-", dated[1])
        elif re.fullmatch(r"[A-Za-z]*[-_]?\d+", old):
            joint = "_" if posixpath.basename(like).startswith(old + "_") else "-"
            name = f"{next_id(old, self._taken)}{joint}{words}.md"
            # `0007-index.md` would not be taken for a record.
            return name if is_adr(f"adr/{name}") else name.replace(words, f"about-{words}")
        stem = f"{date}-{words}"
        used = {id_of_file(one) if one.endswith(".md") else one for one in self._taken}
        return f"{next_id(stem + '-1', used) if stem in used else stem}.md"


def _age(path: str) -> tuple[bool, int, str]:
    """Orders file names by date or number, since ADR-9 is older than ADR-10."""
    name = posixpath.basename(path)
    number = re.search(r"\d{1,6}", id_of_file(name))
    return bool(number), int(number[0]) if number and not re.match(_DATED, name) else 0, name
