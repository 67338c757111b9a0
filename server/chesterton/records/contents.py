"""What a section holds in its own text: list items, and the fields that belong to none of them."""

from chesterton.model.entry import RecordKind
from chesterton.records.blocks import Block
from chesterton.records.fields import Labelled, names_us_as_source, read_fields, weight
from chesterton.records.lists import is_run_of_claims, read_items, states_a_claim
from chesterton.records.markdown import Document
from chesterton.records.sections import Section


class Contents:
    """A log is read several times over, so each section's are kept."""

    def __init__(self, document: Document, kind: RecordKind, *, loosely: bool = False) -> None:
        self.document = document
        self.loosely = loosely
        self._kind = kind
        self._items: dict[Section, list[Block]] = {}
        self._fields: dict[Section, list[Labelled]] = {}

    def items(self, section: Section) -> list[Block]:
        if section not in self._items:
            found = read_items(self.document, section.body, section.own_end, self._kind, loosely=self.loosely)
            self._items[section] = found
        return self._items[section]

    def fields(self, section: Section) -> list[Labelled]:
        """Those of its own text and its label subsections, but not of the list items or subsections in it."""
        if section not in self._fields:
            document = self.document
            end = next((child.first for child in section.children if not child.is_label), section.end)
            items = self.items(section)
            inside = {index for item in items if weight(item.fields) for index in range(item.first, item.end)}
            # Plain bullets that stand before a section's fields do not own them.
            if not any(item.title.is_marked for item in items) and not is_run_of_claims(document, items):
                added = (
                    item
                    for item in items
                    if names_us_as_source(document, item.fields) and states_a_claim(document, item)
                )
                inside = {index for index in inside if document.lines[index].indent}
                inside.update(index for item in added for index in range(item.first, item.end))
            own = [field for field in read_fields(document, section.body, end) if field.line not in inside]
            later = [child.as_field for child in section.children if child.is_label and child.first >= end]
            self._fields[section] = own + later
        return self._fields[section]
