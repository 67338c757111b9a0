"""What became of one file, glob or symbol."""

from typing import Literal, NamedTuple

from chesterton.analysis.locator import Locator
from chesterton.model.facts import Symbol
from chesterton.model.text import Span


class Former(NamedTuple):
    """A file or symbol as it was: at the base, or just before the commit that ended it."""

    path: str
    text: bytes
    spans: tuple[Span, ...] = ()


class Loss(NamedTuple):
    """A function, class or method that a file no longer has."""

    symbol: Symbol
    candidates: tuple[Locator, ...]
    """Where its body is now. Exactly one means that it moved."""


class Fate(NamedTuple):
    state: Literal["same", "changed", "deleted", "absent", "unknown"]
    """`deleted` is since the base; `absent` was not at the base either. A file has `changed` if its bytes have."""
    now: Locator | None = None
    """Where it is, or for a symbol that is gone from a file that is not, where it should be."""
    moved: bool = False
    symbols: tuple[Symbol, ...] = ()
    """A symbol's present definitions."""
    former: Former | None = None
    duplicates: tuple[Symbol, ...] = ()
    candidates: tuple[Locator, ...] = ()
    """The places of an ambiguous move."""
    strays: tuple[tuple[str, str], ...] = ()
    """Files that a glob matched, and the paths outside it that they moved to."""
    why_unknown: str = ""

    @property
    def gone(self) -> bool:
        return self.state in ("deleted", "absent")


SYNTAX_ERROR = "a syntax error hides the code that it checks"
