"""Protects symbols of a real code base, then reformats it, and deletes and alters each symbol in turn.

    python -m tests.syntax.survival ORIGINAL REFORMATTED GLOB

The two folders hold the same files, before and after a formatter. Neither is written to.
"""

import random
import sys
import tempfile
from collections import Counter
from pathlib import Path

from chesterton.analysis.analysis import Analysis
from chesterton.checks.pipeline import Checker
from chesterton.model.facts import Wanted
from chesterton.model.text import normalise
from chesterton.project.project import Project
from chesterton.syntax.extract import extract
from tests.support.repo import Repo

SYMBOLS = Wanted(symbols=True)


def choose(files, count, choices):
    """None lies inside another, since a change to the inner one would rightly give two findings."""
    names = sorted({(path, s.name) for path, text in files.items() for s in extract(path, text, SYMBOLS).symbols})
    chosen = []
    for path, name in choices.sample(names, len(names)):
        spans = spans_of(path, files[path], name)
        others = [span for other in chosen if other[0] == path for span in spans_of(path, files[path], other[1])]
        if not any(span.overlaps(other) for span in spans for other in others):
            chosen.append((path, name))
        if len(chosen) == count:
            break
    return chosen


def spans_of(path, text, name):
    return [symbol.span for symbol in extract(path, text, SYMBOLS).symbols if symbol.name == name]


def deleted(path, text, name):
    for start, end in reversed(spans_of(path, text, name)):
        text = text[:start] + (b"pass" if path.endswith(".py") else b"") + text[end:].removeprefix(b",")
    return text


def altered(path, text, name, choices):
    """With a 7 put into one name, number, string or bracket, or else after its value."""
    facts, span = extract(path, text, Wanted(symbols=True, tokens=True)), spans_of(path, text, name)[0]
    defined = {symbol.name_span.start for symbol in facts.symbols}
    tokens = [token for token in facts.tokens if span.start <= token.start < span.end and token.start not in defined]
    for word, start in choices.sample(tokens, len(tokens)):
        if word[0].isalnum() or word[0] in "_[{(" or (word[0] == '"' and text[start] in b"'\""):
            edited = text[: start + 1] + b"7" + text[start + 1 :]
            after = extract(path, edited, SYMBOLS)
            # A spoilt keyword is a syntax error, or ends the definition, and so is no mere alteration.
            if len(after.errors) <= len(facts.errors) and spans_of(path, edited, name)[:1] == [
                (span.start, span.end + 1)
            ]:
                return edited
    end = len(text[: span.end].rstrip(b";"))
    return text[:end] + b" | 7" + text[end:]


def trial(original, reformatted, folder, count=200):
    """Counts the lists of finding codes that each kind of edit gave. Both arguments map paths to bytes."""
    choices = random.Random(1)
    chosen = choose(original, count, choices)
    log = "".join(f"## DEC-{n}: Keep\n- Protect: `{path}::{name}`\n\n" for n, (path, name) in enumerate(chosen, 1))
    Repo(folder).commit({**original, "DECISION_LOG.md": log})
    outcomes = Counter()
    with Project.open(folder) as project:
        snapshot, checker = project.snapshot(), Checker()

        def count_findings(edit, texts):
            findings = checker.run(Analysis(snapshot.with_texts(texts)))
            outcomes[edit, " ".join(finding.code for finding in findings)] += 1

        count_findings("reformatted", reformatted)
        for path, name in chosen:
            count_findings("deleted", {path: deleted(path, reformatted[path], name)})
            count_findings("altered", {path: altered(path, reformatted[path], name, choices)})
    return outcomes


def fingerprints(files):
    wanted = Wanted(symbols=True, fingerprints=("*",))
    return Counter(
        (path, s.name, s.fingerprint) for path, text in files.items() for s in extract(path, text, wanted).symbols
    )


def main(original, reformatted, glob):
    paths = [path.relative_to(reformatted).as_posix() for path in Path(reformatted).rglob(glob)]
    versions = [{path: normalise(Path(root, path).read_bytes()) for path in paths} for root in (original, reformatted)]
    before, after = map(fingerprints, versions)
    print(f"{len(paths)} files, {before.total()} symbols, {(before - after).total()} fingerprints changed", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        for (edit, codes), times in sorted(trial(*versions, Path(folder).resolve()).items()):
            print(f"{edit}: {times} x {codes or 'no finding'}")


if __name__ == "__main__":
    main(*sys.argv[1:])
