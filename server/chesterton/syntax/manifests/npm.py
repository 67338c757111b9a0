"""package.json."""

import re
from collections.abc import Iterator

from chesterton.model.facts import Dependency
from chesterton.syntax.manifests.leaves import json_leaves, keyed_entries

_RUNTIME_BY_TABLE = {
    "dependencies": True,
    "optionalDependencies": True,
    "peerDependencies": True,
    "devDependencies": False,
}


def read_package_json(text: bytes) -> Iterator[Dependency]:
    """`"dates": "npm:moment@2"` depends on moment."""
    leaves = json_leaves(text)
    for table, runtime in _RUNTIME_BY_TABLE.items():
        for key, settings in keyed_entries(leaves, (table,)):
            version = settings.get("")
            alias = re.match(r"npm:(@?[^@]+)", version.text) if version else None
            name = version.part(*alias.span(1)) if version and alias else key
            # npm ignores the key `//`, which people use for comments.
            if not name.text.startswith("//"):
                yield Dependency(name.text, name.span, "npm", runtime)
