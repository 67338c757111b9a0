"""`constraint-suspected`: a new import or dependency that an entry's prose rules out."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from chesterton.analysis.analysis import Analysis
from chesterton.analysis.comments import may_waive, waivers_in
from chesterton.analysis.listing import folders_above
from chesterton.analysis.locator import Locator
from chesterton.analysis.revision import Revision
from chesterton.checks.wording import cause_at, quoted
from chesterton.model.entry import Entry
from chesterton.model.facts import Wanted
from chesterton.model.finding import Finding
from chesterton.model.text import Span
from chesterton.records.ids import citation_keys
from chesterton.syntax.languages import language_of
from chesterton.syntax.manifests.names import is_manifest

# What this many of an entry's own files import is not what it rules out. Its clause is about how to use that.
_ESTABLISHED = 5
# These hold nothing but other packages, as in `from google.cloud import bigquery`.
_NAMESPACES = ("azure", "backports", "google", "google.cloud", "ruamel", "zope")


class _Ban(NamedTuple):
    entry: Entry
    clause: str
    segments: tuple[str, ...]
    built_in: bool
    """Written as `node:test`, which means that one module, and not `bun:test`."""


class _Use(NamedTuple):
    name: str
    span: Span
    members: tuple[str, ...] = ()


class Suspicions:
    """What it learns about the base lasts as long as the rulebook."""

    def __init__(self, analysis: Analysis) -> None:
        self._entries = analysis.rulebook.entries
        self._used_at_base: dict[_Ban, list[str]] = {}

    @cached_property
    def _bans(self) -> dict[str, list[_Ban]]:
        """By the longest segment of the name."""
        bans: dict[str, list[_Ban]] = {}
        for entry in self._entries:
            # Such a rule says exactly what the prose means, and allows the rest.
            lazy = {_segments(rule.value) for rule in entry.rules if rule.kind == "forbid-static-import"}
            for clause, names in entry.prohibitions:
                for name in names:
                    if (segments := _segments(name)) and segments not in lazy:
                        ban = _Ban(entry, clause, segments, name.startswith("node:"))
                        bans.setdefault(_bare(max(segments, key=len)), []).append(ban)
        return bans

    def check(self, analysis: Analysis, path: str) -> Iterator[Finding]:
        now, base = analysis.snapshot.now, analysis.snapshot.base
        if base is None or not self._bans or not self._may_concern(analysis, base, path):
            return
        for use in _uses(now, path):
            words = _spellings(" ".join((use.name, *use.members)))
            bans = [ban for word in sorted(words) for ban in self._bans.get(word, ()) if _named_by(ban, use)]
            if bans and not _is_own(analysis, path, use.name):
                for ban in {ban.entry.key: ban for ban in reversed(bans)}.values():
                    if self._is_suspect(analysis, base, path, use, ban):
                        name = _named_by(ban, use)
                        what = f"{quoted(name)} looks like something that {ban.entry.id} rules out"
                        reason = f"“{ban.clause}” ({ban.entry.title})" if ban.entry.title else f"“{ban.clause}”"
                        cause = cause_at(path, use.span)
                        yield Finding("constraint-suspected", path, use.span, what, ban.entry, name, reason, cause)

    def _may_concern(self, analysis: Analysis, base: Revision, path: str) -> bool:
        """Whether a line that is new holds a banned word. If none does, the file needs no parse."""
        text = analysis.snapshot.now.text(path) or b""
        if not may_waive(text):
            text = b"\n".join(set(text.split(b"\n")).difference((base.text(path) or b"").split(b"\n")))
        if not is_manifest(path):
            # "Do not call time.sleep" bans the word `time`, but a name that is being called is no import.
            text = re.sub(rb"(?<![\w.])[\w.]++\(", b" ", text)
        words = set(re.findall(r"[a-z0-9]+", text.lower().decode(errors="replace")))
        return any(_bare(word) in self._bans for word in words)

    def _is_suspect(self, analysis: Analysis, base: Revision, path: str, use: _Use, ban: _Ban) -> bool:
        if analysis.rulebook.excepts(ban.entry, Locator("file", path)):
            return False
        # A waiver goes on hiding its import after the commit, or it would then be reported as hiding nothing.
        waivers = waivers_in(analysis.snapshot.now, path)
        if any(w.reason and w.statement and w.statement.contains(use.span) and _waives(w.id, ban) for w in waivers):
            return True
        origin = analysis.change.origin(path)
        if origin and any(
            _package(old.name) == _package(use.name) and _named_by(ban, old) for old in _uses(base, origin)
        ):
            return False
        if not analysis.rulebook.governs(ban.entry, path):
            return not self._users(analysis, base, ban)
        governed = (user for user in self._users(analysis, base, ban) if analysis.rulebook.governs(ban.entry, user))
        return sum(1 for _ in governed) < _ESTABLISHED

    def _users(self, analysis: Analysis, base: Revision, ban: _Ban) -> list[str]:
        """Some of the files that used the name at the base, those that the entry governs first."""
        if ban not in self._used_at_base:
            word, history = max(map(_bare, ban.segments), key=len), analysis.snapshot.history
            holding = (path for path in base.paths if word.encode() in (base.text(path) or b"").lower())
            paths = history.holding(word) if history else holding
            ordered = sorted(paths, key=lambda path: not analysis.rulebook.governs(ban.entry, path))
            users = (path for path in ordered if any(_named_by(ban, use) for use in _uses(base, path)))
            self._used_at_base[ban] = list(islice(users, _ESTABLISHED))
        return self._used_at_base[ban]


def _waives(written: str, ban: _Ban) -> bool:
    return ban.entry.waivable and ban.entry.key in citation_keys(written)


def _uses(revision: Revision, path: str) -> Sequence[_Use]:
    if is_manifest(path):
        return [_Use(d.name, d.span) for d in revision.facts(path, Wanted(dependencies=True)).dependencies]
    language = language_of(path)
    if not (language and language.has_imports):
        return []
    return [_Use(one.module, one.span, one.members) for one in revision.facts(path, Wanted(imports=True)).imports]


def _segments(name: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[a-z0-9]+", name.lower().removeprefix("node:")))


def _bare(segment: str) -> str:
    """`pyyaml` and `snakeyaml` are both YAML."""
    return re.sub(r"^(?:py|lib|snake)(?=.{3})", "", segment)


def _spellings(name: str) -> set[str]:
    return set(map(_bare, _segments(name)))


def _named_by(ban: _Ban, use: _Use) -> str:
    """What is imported from a module is mostly a symbol, and one word of prose is too little to mean that."""
    submodules = use.members if len(ban.segments) > 1 or use.name in _NAMESPACES else ()
    return next((name for name in (use.name, *submodules) if _names(ban, name)), "")


def _names(ban: _Ban, name: str) -> bool:
    segments, size = _segments(name), len(ban.segments)
    if ban.built_in:
        return ban.segments in (segments, _segments(_package(name)))
    # Prose says PyYAML and Moment.js for what is imported as `yaml` and `moment`.
    without_js = ban.segments[:-1] if size > 1 and ban.segments[-1] == "js" else ban.segments
    if tuple(map(_bare, without_js)) == _segments(_package(name)):
        return True
    runs = (segments[i : i + size] for i in range(len(segments) - size + 1))
    return any(ban.segments in (run, tuple(map(_bare, run))) for run in runs)


def _package(name: str) -> str:
    return re.split(r"[./:\\]", name.removeprefix("node:"), maxsplit=1)[0]


def _is_own(analysis: Analysis, path: str, name: str) -> bool:
    """Prose is about the project's own subjects, so it names its own modules all the time without meaning imports."""
    if is_manifest(path):
        return False
    if name.startswith((".", "/", "@/", "~", "#", "crate::", "self::", "super::")):
        return True
    listing, package = analysis.snapshot.listing, _package(name)
    homes = (*folders_above(path), "src/", "lib/")
    if path.endswith((".py", ".pyi")):
        # Inside a package, `import redis` never means the `redis.py` next door.
        homes = tuple(home for home in homes if not home or f"{home}__init__.py" not in listing.paths)
        modules = (module for home in homes for module in (f"{home}{package}.py", *listing.under(f"{home}{package}/")))
        if any(module != path and module.endswith(".py") and module in listing.paths for module in modules):
            return True
    elif any(listing.has_folder(f"{home}{package}/") for home in homes):
        return name != package
    # Go, Java and their like import the project's own code by a long name that ends with its folders.
    parts = re.split(r"[./\\]", name)
    return len(parts) > 2 and any(
        listing.ending_with("/".join(parts[i : i + 2]) + "/") for i in (len(parts) - 2, len(parts) - 3)
    )
