"""`chesterton check`."""

from argparse import Namespace

from chesterton.app.check import check
from chesterton.app.privacy import shares_private
from chesterton.app.report import JSON_VERSION, finding_json
from chesterton.cli.output import print_json
from chesterton.cli.places import in_project, project_for
from chesterton.cli.terminal import progress_line, say


def run_check(arguments: Namespace) -> int:
    with project_for(arguments.paths) as project:
        paths = [in_project(project, path) for path in arguments.paths]
        with progress_line() as progress:
            report = check(
                project, paths=paths, base=arguments.base, staged=arguments.staged, new=arguments.new, progress=progress
            )
        for notice in report.notices:
            say(f"note: {notice}")
        # Agents run this command too, and CI logs are public.
        discreet = not shares_private(project)
        if arguments.format == "text":
            from chesterton.cli.excerpts import print_findings

            print_findings(project.root, report, discreet=discreet)
        else:
            found = [finding_json(report.analysis, finding, for_agent=discreet) for finding in report.findings]
            if arguments.format == "json":
                print_json({"version": JSON_VERSION, "findings": found, "notices": report.notices})
            else:
                from chesterton.cli.annotations import print_github, print_sarif

                printer = print_github if arguments.format == "github" else print_sarif
                printer(found, report.notices, project.git.prefix if project.git else "")
    failing = ("error", "warning") if arguments.strict else ("error",)
    return int(any(finding.severity in failing for finding in report.findings))
