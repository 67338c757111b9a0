"""pyproject.toml: the standard tables, and those of Poetry, PDM, uv, Rye, Hatch, Flit and Pixi.

Extras do not count as runtime dependencies: a plain install leaves them out, and many hold only development tools.
"""

from collections.abc import Iterator

from chesterton.model.facts import Dependency
from chesterton.syntax.manifests.leaves import is_under, keyed_entries, toml_leaves
from chesterton.syntax.manifests.requirements import requirement_name

_RUNTIME_BY_LIST = {
    ("project", "dependencies"): True,
    ("project", "optional-dependencies", "*"): False,
    ("dependency-groups", "*"): False,
    ("build-system", "requires"): False,
    ("tool", "pdm", "dev-dependencies", "*"): False,
    ("tool", "uv", "dev-dependencies"): False,
    ("tool", "rye", "dev-dependencies"): False,
    ("tool", "hatch", "envs", "*", "dependencies"): False,
    ("tool", "hatch", "envs", "*", "extra-dependencies"): False,
    ("tool", "flit", "metadata", "requires"): True,
    ("tool", "flit", "metadata", "requires-extra", "*"): False,
}
_RUNTIME_BY_TABLE = {
    ("tool", "poetry", "dependencies"): True,
    ("tool", "poetry", "group", "main", "dependencies"): True,
    ("tool", "poetry", "group", "*", "dependencies"): False,
    ("tool", "poetry", "dev-dependencies"): False,
    ("tool", "pixi", "pypi-dependencies"): False,
    ("tool", "pixi", "feature", "*", "pypi-dependencies"): False,
}


def read_pyproject(text: bytes) -> Iterator[Dependency]:
    leaves = toml_leaves(text)
    for leaf in leaves:
        for keys, runtime in _RUNTIME_BY_LIST.items():
            is_listed = len(leaf.keys) == len(keys) and is_under(leaf.path, keys)
            if is_listed and leaf.value and (name := requirement_name(leaf.value)):
                yield Dependency(name.text, name.span, "python", runtime)
    seen = set()
    for table, runtime in _RUNTIME_BY_TABLE.items():
        for key, settings in keyed_entries(leaves, table):
            is_extra = "optional" in settings and settings["optional"].text == "true"
            if key.text.lower() != "python" and key not in seen:
                seen.add(key)
                yield Dependency(key.text, key.span, "python", runtime and not is_extra)
