"""Which findings stop an agent, and the words that it is told."""

from collections.abc import Iterable, Sequence

from chesterton.analysis.analysis import Analysis
from chesterton.model.finding import Finding
from chesterton.model.limits import MAX_CONTEXT_BYTES
from chesterton.model.text import line_number, shorten

_QUESTIONED = (
    "protected-changed",
    "protected-duplicated",
    "governed-deleted",
    "governed-rewritten",
    "guard-removed",
    "failure-repeated",
    "constraint-suspected",
)
PERSON_DECIDES = (
    "Only a person may waive, amend, weaken or retire a recorded decision. If one is wrong or out of date, tell the "
    "user why, or record a superseding entry with `Status: proposed`."
)


def is_refused(finding: Finding) -> bool:
    return finding.severity == "error" or finding.code == "decision-weakened"


def is_questioned(finding: Finding) -> bool:
    return finding.severity == "warning" and finding.code in _QUESTIONED


def finding_line(analysis: Analysis, finding: Finding, *, private: bool) -> str:
    """`private` is whether the user shares private records with agents."""
    line = line_number(analysis.snapshot.now.text(finding.path) or b"", finding.span.start)
    return f"{finding.path}:{line}: {shorten(finding.message(for_agent=not private), 900)} [{finding.code}]"


def listing(opening: str, items: Iterable[str], closing: str = "", budget: int = MAX_CONTEXT_BYTES) -> str:
    unique = list(dict.fromkeys(items))
    kept = fitting([f"- {item}" for item in unique], budget - len(f"{opening}{closing}".encode()) - 100)
    more = [f"- and {len(unique) - len(kept)} more"] if len(kept) < len(unique) else []
    return "\n".join([opening, *kept, *more, closing]).rstrip()


def fitting(lines: Sequence[str], budget: int) -> Sequence[str]:
    """As many of the first lines as fit in `budget` bytes."""
    for count, line in enumerate(lines):
        budget -= len(line.encode(errors="replace")) + 1
        if budget < 0:
            return lines[:count]
    return lines
