"""The code that is measured, as git repositories, and the same rules written for both tools."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

DJANGO = "django==5.2"
HOME_ASSISTANT = "homeassistant==2025.6.0"
CALLS = (
    "yaml.load",
    "eval",
    "exec",
    "print",
    "time.sleep",
    "pickle.loads",
    "os.system",
    "subprocess.call",
    "requests.get",
    "datetime.utcnow",
)
TEN_RULES = "".join(
    f"## DEC-{number:04}: Do not call {call}\n- Files: `**/*.py`\n- Forbid code: `{call}($$$)`\n\n"
    for number, call in enumerate(CALLS, 1)
)


def wheel_tree(folder: Path, requirement: str) -> Path:
    """Downloaded and unpacked on first use. Nothing in the wheel is installed or run."""
    root = folder / requirement.replace("==", "-")
    if not _is_committed(root):
        wheels = folder / "wheels" / root.name
        if not any(wheels.glob("*.whl")):
            options = ["--quiet", "--no-deps", "--only-binary", ":all:", "--python-version", "3.13.2", "--dest", wheels]
            subprocess.run([sys.executable, "-m", "pip", "download", *options, requirement], check=True, stdout=2)
        with zipfile.ZipFile(next(wheels.glob("*.whl"))) as wheel:
            wheel.extractall(root)
    return root


def copies_tree(folder: Path, source: Path, count: int) -> Path:
    """`count` copies of a tree's Python files, each made different so that no cache can serve one for another."""
    root = folder / f"{source.name}-x{count}"
    if not _is_committed(root):
        for file in source.rglob("*.py"):
            for number in range(count):
                copy = root / f"copy{number}" / file.relative_to(source)
                copy.parent.mkdir(parents=True, exist_ok=True)
                copy.write_bytes(file.read_bytes() + b"# Copy %d.\n" % number)
    return root


def commit_rules(root: Path, log: str) -> None:
    """Leaves the tree clean, with one commit and no cache."""
    is_new = not _is_committed(root)
    rules = [
        {"id": f"DEC-{number:04}", "language": "python", "severity": "error", "rule": {"pattern": f"{call}($$$)"}}
        for number, call in enumerate(CALLS, 1)
    ]
    (root / "rules").mkdir(exist_ok=True)
    (root / "rules/calls.yml").write_text("\n---\n".join(map(json.dumps, rules)))
    (root / "sgconfig.yml").write_text("ruleDirs: [rules]\n")
    (root / "DECISION_LOG.md").write_text(log, "utf-8")
    _git(root, "init", "-q")
    _git(root, "add", ".")
    _git(root, "commit", "-q", "--allow-empty", "-m", "Benchmark", *(() if is_new else ("--amend",)))
    drop_cache(root)


def drop_cache(root: Path) -> None:
    shutil.rmtree(root / ".chesterton", ignore_errors=True)


def many_decisions(root: Path, count: int) -> str:
    """The ten rules, then entries that each govern one Home Assistant integration, in five common shapes."""
    packages = sorted(file.parent for file in root.glob("homeassistant/components/*/__init__.py"))
    entries = [TEN_RULES]
    for number in range(len(CALLS) + 1, count + 1):
        package = packages[number % len(packages)]
        place = package.relative_to(root).as_posix()
        protected = function_names(package / "__init__.py", indent="")[:1]
        fields = (
            f"- Files: `{place}/__init__.py`\n- Constraints: No blocking library calls.",
            f"- Files: `{place}/**`\n- Forbid import: `marshal`, `telnetlib`",
            f"- Files: `{place}/**`\n- Forbid code: `legacy_{package.name}_poll($$$)`",
            f"- Files: `{place}/**`\n- Forbid text: `(?i)skip_{package.name}_checks`",
            f"- Protect: `{'::'.join([f'{place}/__init__.py', *protected])}`",
        )[number % 5]
        entries.append(
            f"## DEC-{number:04}: Keep the set-up of {package.name} as it is\n- Status: active (2026-01-05)\n"
            f"- Context: Installed devices depend on how {package.name} starts, and they cannot be updated.\n"
            f"- Decision: Change it only with a migration.\n{fields}\n\n"
        )
    return "".join(entries)


def function_names(file: Path, *, indent: str, after: str = "") -> list[str]:
    lines = file.read_text("utf-8").partition(after)[2] if after else file.read_text("utf-8")
    heads = (line for line in lines.splitlines() if line.startswith((f"{indent}def ", f"{indent}async def ")))
    return list(dict.fromkeys(head.partition("(")[0].partition("[")[0].split()[-1] for head in heads))


def _is_committed(root: Path) -> bool:
    return (root / ".git/logs/HEAD").exists()


def _git(root: Path, *arguments: str) -> None:
    settings = ("user.name=Benchmark", "user.email=benchmark@example.invalid", "gc.auto=0", "maintenance.auto=false")
    environment = {**os.environ, "GIT_CONFIG_GLOBAL": os.devnull}
    command = ["git", *(word for setting in settings for word in ("-c", setting)), *arguments]
    subprocess.run(command, cwd=root, env=environment, check=True)
