"""The one argument of each command. Loaded with the first command, because pydantic is slow to import."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, TypeVar

from lsprotocol import types
from lsprotocol.validators import UINTEGER_MAX_VALUE
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, model_validator
from pygls.exceptions import JsonRpcInvalidParams

from chesterton.model.entry import RecordKind

_Count = Annotated[int, Field(ge=0), AfterValidator(lambda count: min(count, UINTEGER_MAX_VALUE))]
_Words = Annotated[str, AfterValidator(str.strip)]
TaskNoteKind = Literal["goal", "fact", "excluded", "criterion", "progress", "next"]


class Argument(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _null_is_absent(cls, value: object) -> object:
        """Lua has one value for the empty object and the empty list."""
        if value is None or value == []:
            return {}
        return {key: item for key, item in value.items() if item is not None} if isinstance(value, dict) else value


class Position(Argument):
    line: _Count
    character: _Count

    def to_protocol(self) -> types.Position:
        return types.Position(line=self.line, character=self.character)


class Range(Argument):
    start: Position
    end: Position

    def to_protocol(self) -> types.Range:
        return types.Range(start=self.start.to_protocol(), end=self.end.to_protocol())


class InProject(Argument):
    uri: str | None = None


class InFile(Argument):
    uri: str


class Record(InFile):
    range: Range
    title: _Words = ""
    reason: _Words = ""
    protect: bool = False


class Note(InFile):
    range: Range
    kind: TaskNoteKind = "fact"
    text: _Words = ""


class RecordTarget(InFile):
    range: Range | None = None
    kind: Literal[RecordKind, TaskNoteKind, "note"] = "decision"
    protect: bool = False


class Line(InFile):
    line: _Count


class ListedEntry(Line):
    model_config = ConfigDict(extra="ignore")

    id: str
    title: str


class Entries(InProject):
    entries: list[ListedEntry]


class Location(InFile):
    range: Range


class Places(Argument):
    places: list[Location]


class Cursor(InFile):
    position: Position


class Why(InFile):
    position: Position | None = None


class Fix(InFile):
    fingerprint: str
    title: str


class Checkpoint(InProject):
    conclusion: _Words = ""


class Recall(InProject):
    query: _Words


class Init(InProject):
    language: Literal["", "en", "zh"] = ""


A = TypeVar("A", bound=Argument)


def parse(model: type[A], command: str, arguments: Sequence[Any] | None) -> A:
    if arguments and len(arguments) > 1:
        raise JsonRpcInvalidParams(f"{command} takes one argument, an object")
    try:
        return model.model_validate(arguments[0] if arguments else {})
    except ValidationError as error:
        problems = [f"{'.'.join(map(str, one['loc'])) or 'the argument'}: {one['msg']}" for one in error.errors()]
        raise JsonRpcInvalidParams(f"{command}: {'; '.join(problems[:5])}") from error
