"""Cargo.toml."""

from collections.abc import Iterator

from chesterton.model.facts import Dependency
from chesterton.syntax.manifests.leaves import keyed_entries, toml_leaves

_KINDS = ("dependencies", "dev-dependencies", "dev_dependencies", "build-dependencies", "build_dependencies")
_RUNTIME_BY_TABLE = {
    **{(*target, kind): kind == "dependencies" for target in ((), ("target", "*")) for kind in _KINDS},
    # A workspace only offers these. The member that takes one up says what for.
    ("workspace", "dependencies"): False,
}


def read_cargo(text: bytes) -> Iterator[Dependency]:
    """`yaml = { package = "serde_yaml" }` depends on serde_yaml."""
    leaves = toml_leaves(text)
    for table, runtime in _RUNTIME_BY_TABLE.items():
        for key, settings in keyed_entries(leaves, table):
            name = settings.get("package", key)
            yield Dependency(name.text, name.span, "cargo", runtime)
