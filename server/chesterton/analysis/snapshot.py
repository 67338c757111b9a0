"""A revision together with its base: all that checks may read."""

from collections.abc import Collection, Mapping
from functools import cached_property

from chesterton.analysis.listing import Listing
from chesterton.analysis.revision import Revision
from chesterton.model.entry import FileKind
from chesterton.model.source import SETTINGS_FILE, History
from chesterton.model.text import normalise


class Snapshot:
    def __init__(
        self,
        now: Revision,
        base: Revision | None,
        changed: frozenset[str],
        *,
        today: str,
        history: History | None = None,
        private_logs: Mapping[str, FileKind] | None = None,
        opened: frozenset[str] = frozenset(),
        links: frozenset[str] = frozenset(),
    ) -> None:
        self.now = now
        self.base = base
        self.changed = changed
        """Files that were added, deleted or edited since the base."""
        self.today = today
        self.history = history
        self.private_logs = private_logs or {}
        """Logs of the local layer. They are read through `now`, and are not among its paths."""
        self.opened = opened
        self.links = links
        """Symbolic links, whose content can change while git sees no change in them."""
        self.texts: Mapping[str, bytes | None] = {}
        self._saved: Snapshot | None = None

    @property
    def saved(self) -> "Snapshot":
        """This snapshot without its unsaved texts."""
        return self._saved or self

    def with_texts(self, texts: Mapping[str, bytes | None], *, opened: Collection[str] = ()) -> "Snapshot":
        """The saved state with these files replaced, added or (None) deleted."""
        saved = self.saved
        changed = saved.changed
        if saved.base:
            base = saved.base
            differing = {
                path for path, raw in texts.items() if base.text(path) != (None if raw is None else normalise(raw))
            }
            changed = changed.difference(texts).union(differing.difference(saved.private_logs))
        snapshot = Snapshot(
            saved.now.with_texts(dict(texts)),
            saved.base,
            changed,
            today=saved.today,
            history=saved.history,
            private_logs=saved.private_logs,
            opened=frozenset(opened),
            links=saved.links,
        )
        snapshot.texts, snapshot._saved = dict(texts), saved
        return snapshot

    def at_base(self) -> "Snapshot | None":
        """The project as it was when nothing had changed yet."""
        if self.base is None:
            return None
        private = {path: raw for path in self.private_logs if (raw := self.now.raw(path))}
        then = self.base.with_texts(dict(private)) if private else self.base
        return self._unchanged(then, opened=self.changed)

    def as_base(self) -> "Snapshot":
        """The project as if everything in it had just been committed."""
        return self._unchanged(self.now, opened=frozenset())

    def _unchanged(self, revision: Revision, *, opened: frozenset[str]) -> "Snapshot":
        return Snapshot(
            revision,
            revision,
            frozenset(),
            today=self.today,
            history=self.history,
            private_logs=self.private_logs,
            opened=opened,
        )

    @cached_property
    def hidden(self) -> frozenset[str]:
        """Files of the base that still exist, but that settings or ignores have since taken out of the project."""
        if self.base is None:
            return frozenset()
        resettled = any(path.endswith(SETTINGS_FILE) for path in self.changed)
        absent = [path for path in (self.base.paths if resettled else self.changed) if path not in self.now.paths]
        return frozenset(path for path in absent if path in self.base.paths and self.now.raw(path) is not None)

    @cached_property
    def listing(self) -> Listing:
        """The files that rules cover. Hiding a file does not end its protection."""
        return Listing(self.hidden.union(self.now.paths)) if self.hidden else self.now.listing

    def edited_since(self, previous: "Snapshot") -> frozenset[str] | None:
        """The only files whose content or openness may differ from `previous`. None if more than that may differ."""
        same_disk = self.saved is previous.saved
        same_base = bool(self.history and previous.history and self.history.commit == previous.history.commit)
        if not (same_disk or same_base) or self.today != previous.today or self.now.settings != previous.now.settings:
            return None
        paths, previous_paths = self.listing.paths, previous.listing.paths
        if self.hidden != previous.hidden or (paths is not previous_paths and paths != previous_paths):
            return None
        overlaid = self.texts.keys() | previous.texts.keys()
        if same_disk:
            edited = {path for path in overlaid if self.texts.get(path, 0) != previous.texts.get(path, 0)}
        else:
            edited = overlaid | self.changed | previous.changed | self.links | self.private_logs.keys()
        return frozenset(edited | (self.opened ^ previous.opened))
