"""pip's requirements files, and the one-line requirements that pyproject.toml lists too."""

import re

from chesterton.model.facts import Dependency, FileFacts
from chesterton.model.text import Span
from chesterton.syntax.manifests.leaves import Word

_NAME = r"[A-Za-z0-9](?:[A-Za-z0-9._-]*[A-Za-z0-9])?"
_NAMED = re.compile(rf"\s*+(?:(?:-e|--editable)[\s=]++)?((?>{_NAME}))\s*+(?:[\[(<>=!~;@\\]|--|$)")
_EGG = re.compile(r"[#&]egg=([A-Za-z0-9][\w.]*+(?:-[A-Za-z][\w.]*+)*+)")
_ARCHIVE = re.compile(r"(?:^|[/\\])([A-Za-z][\w.-]{0,200}?)-\d[^\s/\\]{0,200}\.(?:whl|tar\.gz|zip)(?:$|[\s#?;\[])")
_OPTION_OR_LOCATION = re.compile(r"\s*+(?:[-.$]|\S*[/\\])")
_LOGICAL_LINE = re.compile(rb"^(?:[ \t]*+#[^\n]*+|((?:\\\n|[^\n])++))", re.MULTILINE)
_DEVELOPMENT = re.compile(
    r"dev|develop|development|tests?|testing|docs?|documentation|lint|linting|ci|build|typing|types|mypy|tox|local|"
    r"examples?|bench|benchmarks?|release|tools?|optional|extras?|constraints"
)


def requirement_name(requirement: Word) -> Word | None:
    """None for an option, and for a folder or URL that does not say which package it holds."""
    text = requirement.text
    named = _NAMED.match(text)
    if named and named[1].endswith((".whl", ".tar.gz", ".zip")):
        named = None
    is_option = text.lstrip().startswith("-") and not text.lstrip().startswith(("-e ", "--editable"))
    found = None if is_option else named or _EGG.search(text) or _ARCHIVE.search(text)
    return requirement.part(*found.span(1)) if found else None


def read_requirements(path: str, text: bytes) -> FileFacts:
    """Each line stands alone, so one that cannot be read is an error region and the others still count."""
    folder_and_name = " ".join(path.lower().split("/")[-2:])
    runtime = not any(_DEVELOPMENT.fullmatch(word) for word in re.findall(r"[a-z]+", folder_and_name))
    dependencies, errors = [], []
    for line in _LOGICAL_LINE.finditer(text):
        content = re.split(rb"\s#", line[1] or b"", maxsplit=1)[0]
        requirement = Word(content.decode(), Span(line.start(), line.start() + len(content)))
        if name := requirement_name(requirement):
            dependencies.append(Dependency(name.text, name.span, "python", runtime))
        elif requirement.text.strip() and not _OPTION_OR_LOCATION.match(requirement.text):
            errors.append(requirement.span)
    return FileFacts(dependencies=tuple(dependencies), errors=tuple(errors))
