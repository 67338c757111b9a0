"""`chesterton list`, `show` and `why`."""

import re
import sys
from argparse import Namespace

from chesterton.analysis.analysis import Analysis
from chesterton.analysis.catalog import distance
from chesterton.analysis.links import Link
from chesterton.app.check import log_notices
from chesterton.app.why import why
from chesterton.cli.output import headline, print_entries, where
from chesterton.cli.places import in_project, project_for
from chesterton.cli.terminal import harmless, paint, say
from chesterton.model.errors import UserError
from chesterton.model.text import line_number, shorten


def run_list(arguments: Namespace) -> int:
    with project_for() as project:
        analysis = Analysis(project.snapshot())
        _say_what_is_missing(analysis)
        print_entries(analysis, analysis.catalog.entries, arguments.format)
    return 0


def run_show(arguments: Namespace) -> int:
    with project_for() as project:
        analysis = Analysis(project.snapshot())
        catalog, written, here = analysis.catalog, arguments.id.strip(), in_project(project, ".") + "/"
        found = catalog.find_all(written) or [
            entry for entry in (*catalog.entries, *catalog.notes) if entry.id.casefold() == written.casefold()
        ]
        if not found:
            _say_what_is_missing(analysis)
            raise UserError(f"no entry has the id {written}. `chesterton list` shows them all")
        entry, *others = sorted(found, key=lambda entry: distance(entry.path, here))
        for other in others:
            say(f"note: another entry has this id, at {where(analysis, other)}")
        if arguments.format == "json":
            print_entries(analysis, [entry], "json")
        else:
            lines = entry.text.rstrip("\n").split("\n")
            print(*(map(harmless, lines) if sys.stdout.isatty() else lines), sep="\n")
    return 0


def run_why(arguments: Namespace) -> int:
    numbered = re.fullmatch(r"(.+?):(\d+)(?::\d+)?", arguments.place)
    typed, line = (numbered[1], int(numbered[2])) if numbered else (arguments.place, None)
    with project_for([typed]) as project:
        analysis, path = Analysis(project.snapshot()), in_project(project, typed)
        links = why(analysis, path, line)
        _say_what_is_missing(analysis)
        if not (project.root / path).exists():
            if not links:
                raise UserError(f"{typed} does not exist, and no entry is linked to it")
            say(f"note: {typed} does not exist")
        if arguments.format == "json":
            print_entries(analysis, [link.entry for link in links], "json")
            return 0
        for link in links:
            entry = link.entry
            print(headline(entry))
            if entry.reason and entry.reason != entry.title:
                print(f"  {paint('why:', 'dim')} {harmless(shorten(entry.reason, 240))}")
            print(paint(f"  {harmless(_relation(link))}; see {where(analysis, entry)}", "dim"))
        if not links:
            print(harmless(f"No entry is linked to {arguments.place}."))
    return 0


def _relation(link: Link) -> str:
    if link.kind == "cites":
        return "cited in a comment"
    verb = "protects" if link.protected else link.kind
    return f"{verb} {link.symbol or link.glob or (f'code in {link.path}' if link.span else link.path)}"


def _say_what_is_missing(analysis: Analysis) -> None:
    for notice in log_notices(analysis):
        say(f"note: {notice}")
    for log in analysis.catalog.logs:
        for problem in log.problems:
            if problem.hides_entries:
                line = line_number(analysis.snapshot.now.text(log.path) or b"", problem.span.start)
                say(f"warning: {log.path}:{line}: {problem.message}")
