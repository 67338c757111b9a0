"""Which files are manifests, and when two spellings name one package."""

import re
from fnmatch import fnmatchcase
from typing import Literal

from chesterton.model.facts import Ecosystem

ManifestKind = Literal["pyproject", "requirements", "npm", "go", "cargo"]

_KINDS: dict[str, ManifestKind] = {
    "pyproject.toml": "pyproject",
    "package.json": "npm",
    "go.mod": "go",
    "cargo.toml": "cargo",
}


def manifest_kind(path: str) -> ManifestKind | None:
    folder, _, name = path.lower().rpartition("/")
    if not name.endswith(".txt"):
        return _KINDS.get(name)
    is_named = name.startswith("requirements") or name.endswith(("-requirements.txt", "_requirements.txt"))
    return "requirements" if is_named or folder.rpartition("/")[2] == "requirements" else None


def is_manifest(path: str) -> bool:
    return manifest_kind(path) is not None


def same_package(ecosystem: Ecosystem, written: str, declared: str) -> bool:
    """`written` is a rule's spelling. It may hold `*`, as in `@aws-sdk/*`, and a version after it is ignored."""
    written = re.split(r"[\s<>=!~^;\[]|(?<=.)@", written.strip(), maxsplit=1)[0]
    if ecosystem == "npm":
        # Only old packages have capitals, and those differ from their lower-case namesakes.
        return fnmatchcase(declared, written) or fnmatchcase(declared, written.lower())
    if ecosystem == "go":
        return fnmatchcase(declared, written) or fnmatchcase(re.sub(r"[/.]v\d+$", "", declared), written)
    separators = r"[-_.]+" if ecosystem == "python" else "_"
    return fnmatchcase(re.sub(separators, "-", declared.lower()), re.sub(separators, "-", written.lower()))
