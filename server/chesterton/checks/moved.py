"""`link-moved`: one finding for each move, with the edits that relink every entry that it concerns."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from chesterton.analysis.analysis import Analysis
from chesterton.analysis.fate import Fate
from chesterton.analysis.locator import Locator
from chesterton.analysis.rulebook import Watch
from chesterton.analysis.scope import Scope
from chesterton.analysis.symbols import is_within
from chesterton.checks.relinking import add_item, replace_item
from chesterton.checks.wording import quoted
from chesterton.model.finding import Edit, Finding


class _Move(NamedTuple):
    old: Locator
    new: Locator


def check_moves(analysis: Analysis, fates: Iterable[tuple[Watch, Fate]]) -> Iterator[Finding]:
    concerned: dict[_Move, list[tuple[Watch, Edit]]] = {}
    for watch, fate in fates:
        if watch.written:
            for move, edit in _moves(analysis, watch, fate):
                concerned.setdefault(move, []).append((watch, edit))
    # A file that moved with its folder, or a method with its class, is no move of its own.
    for move in sorted(concerned, key=lambda move: len(str(move.old))):
        wider = next((other for other in concerned if other != move and _explains(other, move)), None)
        if wider:
            concerned[wider] += concerned.pop(move)
    for (old, new), items in concerned.items():
        governing = [watch for watch, _ in items if watch.role != "mention"]
        if not governing:
            continue
        watch = governing[0]
        ids = list(dict.fromkeys(other.entry.id for other in governing))
        named = ", ".join(ids[:3]) + (f" and {len(ids) - 3} more" if len(ids) > 3 else "")
        what = f"{quoted(old)} moved to {quoted(new)}. The rules of {named} follow it until the log is relinked"
        edits = tuple(dict.fromkeys(edit for _, edit in items))
        yield Finding("link-moved", watch.entry.path, watch.span, what, watch.entry, f"{old} {new}", remedy=edits)


def _moves(analysis: Analysis, watch: Watch, fate: Fate) -> Iterator[tuple[_Move, Edit]]:
    assert watch.written
    entry, old, new = watch.entry, watch.locator, fate.now
    text = analysis.snapshot.now.text(entry.path) or b""
    if fate.moved and new:
        file = analysis.change.fate(old._replace(symbol=""))
        with_its_file = file.moved and file.now == new._replace(symbol="") and new.symbol.endswith(old.symbol)
        move = _Move(old._replace(symbol=""), new._replace(symbol="")) if with_its_file else _Move(old, new)
        move = _outermost(analysis, move)
        yield move, replace_item(entry.path, watch.written, str(new))
    if watch.role not in ("files", "scope", "protect"):
        return
    parts = [_Move(Locator("file", before), Locator("file", after)) for before, after in fate.strays]
    if new and not old.symbol and watch.role != "protect":
        losses = (loss for loss in analysis.change.losses(old) if len(loss.candidates) == 1)
        parts += [_Move(new._replace(symbol=loss.symbol.name), loss.candidates[0]) for loss in losses]
    for move in parts:
        if not _still_named(analysis, watch, move.new) and not (new and move.new.path == new.path):
            yield move, add_item(entry.path, text, watch.written, str(move.new))


def _outermost(analysis: Analysis, move: _Move) -> _Move:
    """For a method that went with its class, the move of the class."""
    (old_owner, _, name), (new_owner, _, new_name) = (side.symbol.rpartition(".") for side in move)
    owners = _Move(move.old._replace(symbol=old_owner), move.new._replace(symbol=new_owner))
    if old_owner and new_owner and name == new_name:
        fate = analysis.change.fate(owners.old)
        if fate.gone or (fate.moved and fate.now == owners.new):
            return _outermost(analysis, owners)
    return move


def _still_named(analysis: Analysis, watch: Watch, place: Locator) -> bool:
    entry, resolver = watch.entry, analysis.records.resolver
    rules = (rule for rule in entry.rules if watch.role == "protect" or watch.written in rule.scope)
    targets = entry.files if watch.role == "files" else [t for rule in rules for t in (*rule.scope, *rule.targets)]
    named = Scope(tuple(resolver.locate(target, entry.path) for target in targets))
    return any(is_within(place.symbol, part) for part in named.parts(place.path))


def _explains(wider: _Move, move: _Move) -> bool:
    old, new = (str(side).partition("*")[0] for side in wider)
    rest = str(move.old).removeprefix(old)
    at_a_boundary = old.endswith("/") or rest.startswith((".", "::"))
    return str(move.old).startswith(old) and at_a_boundary and str(move.new) == new + rest
