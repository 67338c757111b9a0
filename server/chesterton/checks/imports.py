"""Whether an import is of a given module."""

import posixpath
from collections.abc import Collection

from chesterton.analysis.listing import folders_above
from chesterton.model.facts import Import
from chesterton.syntax.languages import Language

_SCRIPT_ENDINGS = (".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts", ".tsx")


def telltale(module: str) -> bytes:
    """A word that any file which imports the module by name holds."""
    words = "".join(c if c.isalnum() else " " for c in module.removesuffix(".js")).split()
    return words[-1].encode() if words else b""


def may_import(path: str, text: bytes, module: str) -> bool:
    word = telltale(module)
    # A file inside the module can reach it by a relative name that leaves the word out.
    return word in text or word.decode() in path


def names_of(found: Import, module: str, path: str, language: Language, paths: Collection[str]) -> list[str]:
    """Every full name that the import may stand for, to a rule about `module`."""
    names = [found.module, *found.members]
    if language.name == "python" and found.module.startswith("."):
        return [_absolute(name, path, paths) for name in names]
    # `./lodash` is the project's own file, which only a rule that is written as a path can mean.
    if found.module.startswith(("./", "../")) and "/" in module:
        resolved = posixpath.normpath(posixpath.join(posixpath.dirname(path), found.module))
        names += [resolved, f"./{resolved}"]
        names += [posixpath.splitext(name)[0] for name in names if name.endswith(_SCRIPT_ENDINGS)]
    return names


def is_module(name: str, module: str, language: Language) -> bool:
    """Whether `name` is `module` or one of its submodules."""
    name, module = (_canonical(spelling, language) for spelling in (name, module))
    return name == module or any(name.startswith(module + separator) for separator in language.module_separators)


def _canonical(name: str, language: Language) -> str:
    name = name.removeprefix("node:").removesuffix("*").rstrip("./:\\").lstrip("\\:") or name
    return name.replace("-", "_") if language.name == "rust" else name


def _absolute(name: str, path: str, paths: Collection[str]) -> str:
    folders = folders_above(path)[:-1]
    packages = [folder for folder in folders if folder + "__init__.py" in paths]
    if packages:
        home = folders_above(packages[-1])[0]
    else:
        home = next((folder for folder in folders if folder.endswith("/src/") or folder == "src/"), "")
    package = path[len(home) :].split("/")[:-1]
    rest = name.lstrip(".")
    climbed = package[: max(0, len(package) - (len(name) - len(rest) - 1))]
    return ".".join([*climbed, rest] if rest else climbed)
