"""Times Chesterton beside ast-grep, checks that their matches agree, and prints the table of docs/speed.md."""

import argparse
import compileall
import os
import platform
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import chesterton
from benchmarks import commands, servers
from benchmarks.measure import AST_GREP, Failed, Options

BENCHMARKS = {
    "home-assistant": commands.home_assistant,
    "django": commands.django,
    "keystroke": servers.keystroke,
    "hook": commands.hook,
    "memory": servers.memory,
    "scale": commands.scale,
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument(
        "folder", type=Path, help="where the wheels are downloaded and unpacked, and kept for next time"
    )
    parser.add_argument("--only", nargs="+", choices=BENCHMARKS, default=list(BENCHMARKS))
    parser.add_argument("--runs", type=int, default=5, help="timed runs of each command (default: 5)")
    parser.add_argument("--edits", type=int, default=10_000, help="edits in the memory benchmark (default: 10000)")
    parser.add_argument("--cpu", action="store_true", help="count processor time, for a busy machine")
    arguments = parser.parse_args()
    if not 1 <= arguments.runs <= 100 or arguments.edits < 10:
        parser.error("--runs takes 1 to 100, and --edits 10 or more")
    if not os.path.exists(AST_GREP):
        parser.error("ast-grep is not in this environment; run `pip install ast-grep-cli`")
    # pip compiles what it installs, but not a checkout that is installed in place.
    compileall.compile_dir(chesterton.__path__[0], quiet=1)
    options = Options(arguments.folder.resolve(), arguments.runs, arguments.edits, arguments.cpu)
    print("| Work | Chesterton | Compared with | Ratio | Target, at most |\n|---|---|---|---|---|", flush=True)
    status = 0
    for name in arguments.only:
        try:
            for *cells, met in BENCHMARKS[name](options):
                print(f"| {' | '.join(cells)}{'' if met else ' (missed)'} |", flush=True)
                status = status or int(not met)
        except (Failed, subprocess.CalledProcessError, OSError) as error:
            print(f"{name}: {error}", file=sys.stderr)
            status = 2
    print(f"\n{describe_machine(options)}")
    return status


def describe_machine(options: Options) -> str:
    models = (line for line in Path("/proc/cpuinfo").read_text().splitlines() if line.startswith("model name"))
    processor = next(models, f": {platform.machine()}").partition(": ")[2]
    return (
        f"{'Processor' if options.cpu else 'Wall'} time on {len(os.sched_getaffinity(0))} cores ({processor}), Linux, "
        f"Python {platform.python_version()}, ast-grep {version('ast-grep-cli')}."
    )


if __name__ == "__main__":
    sys.exit(main())
