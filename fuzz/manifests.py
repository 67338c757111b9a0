"""Fuzzes the manifest readers: `pip install atheris`, then `python fuzz/manifests.py -max_total_time=600`.

No input may raise or hang, every span must lie in the text, and what the standard parsers accept must be read.
"""

import json
import sys
import tempfile
import tomllib
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["chesterton"]):
    from chesterton.model.text import normalise
    from chesterton.syntax.manifests.names import same_package
    from chesterton.syntax.manifests.read import read_dependencies

SEEDS = {
    "pyproject.toml": "[project]\ndependencies = [\"a>=1; b<\\\"2\\\"\", '''c''']\n[tool.poetry.dependencies]\nd.e = 1",
    "Cargo.toml": '[target."cfg(a)".dependencies]\na = {package = """b""", c = [1.5, 2026-01-01 10:00:00]}\n[[d]]',
    "package.json": '{"dependencies": {"a": "npm:@b/c@1", "\\u00e9": "1"}, "d": [1e3, true, null]}',
    "go.mod": 'module a\nrequire (\n\t"b" v1 // indirect\n)\nreplace b => c v2\n',
    "requirements.txt": "a[b]==1 \\\n --hash=c # d\n-e git+https://e/f#egg=g\n./h-1.whl\n",
}
STANDARD_PARSERS = {"pyproject.toml": tomllib.loads, "Cargo.toml": tomllib.loads, "package.json": json.loads}


def read_one(data: bytes) -> None:
    """The first byte picks the kind of manifest."""
    path, text = list(SEEDS)[data[0] % len(SEEDS) if data else 0], normalise(data[1:])
    facts = read_dependencies(path, text)
    for name, span, ecosystem, _ in facts.dependencies:
        assert 0 <= span.start <= span.end <= len(text)
        assert span.of(text) == name or "\\" in span.of(text), (name, span.of(text))
        same_package(ecosystem, name, name.encode().decode())
    if "not valid" in facts.unknown and path in STANDARD_PARSERS:
        assert not is_standard(path, text.decode()), facts.unknown


def is_standard(path: str, source: str) -> bool:
    try:
        STANDARD_PARSERS[path](source)
    except (ValueError, RecursionError):
        return False
    # Python's reader takes these, and npm's does not.
    return "NaN" not in source and "Infinity" not in source


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as corpus:
        for number, (name, seed) in enumerate(SEEDS.items()):
            Path(corpus, name).write_bytes(bytes([number]) + seed.encode())
        atheris.Setup([sys.argv[0], "-timeout=5", *sys.argv[1:], corpus], read_one)
        atheris.Fuzz()
