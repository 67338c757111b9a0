"""Looking for quoted code in a file."""

from functools import lru_cache

from chesterton.analysis.revision import Revision
from chesterton.model.facts import FileFacts, Snippet, Wanted
from chesterton.syntax.manifests.names import is_manifest

_PROSE = (".md", ".markdown", ".mdx", ".rst", ".txt", ".adoc", ".patch", ".diff")


@lru_cache(maxsize=4096)
def literals_of(snippet: Snippet) -> tuple[bytes, ...]:
    from chesterton.syntax.extract import snippet_literals

    return snippet_literals(snippet)


def may_hold(text: bytes, snippet: Snippet) -> bool:
    return all(literal in text for literal in literals_of(snippet))


def search(revision: Revision, path: str, snippet: Snippet) -> FileFacts:
    text = revision.text(path)
    if text is not None and not may_hold(text, snippet):
        return FileFacts()
    return revision.facts(path, Wanted(snippets=(snippet,)))


def is_prose(path: str) -> bool:
    """A manual that quotes some code neither keeps nor repeats it."""
    name = path.lower()
    return name.endswith(_PROSE) and not (is_manifest(path) or name.endswith("cmakelists.txt"))
