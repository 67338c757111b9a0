"""The one way in to the manifest readers."""

from chesterton.model.facts import FileFacts
from chesterton.model.limits import MAX_MANIFEST_ITEMS
from chesterton.syntax.manifests.cargo import read_cargo
from chesterton.syntax.manifests.go import read_go_mod
from chesterton.syntax.manifests.leaves import Broken
from chesterton.syntax.manifests.names import manifest_kind
from chesterton.syntax.manifests.npm import read_package_json
from chesterton.syntax.manifests.pyproject import read_pyproject
from chesterton.syntax.manifests.requirements import read_requirements

_READERS = {"pyproject": read_pyproject, "npm": read_package_json, "go": read_go_mod, "cargo": read_cargo}


def read_dependencies(path: str, text: bytes) -> FileFacts:
    """In order of position, each with the span of its name. A file that is no manifest, or is empty, has none."""
    kind = manifest_kind(path)
    if kind is None or not text.strip():
        return FileFacts()
    if text.count(b"\n") > MAX_MANIFEST_ITEMS:
        return FileFacts(unknown=f"it has more than {MAX_MANIFEST_ITEMS:,} lines")
    if kind == "requirements":
        return read_requirements(path, text)
    try:
        return FileFacts(dependencies=tuple(sorted(_READERS[kind](text), key=lambda dependency: dependency.span)))
    except Broken as broken:
        return FileFacts(unknown=str(broken))
