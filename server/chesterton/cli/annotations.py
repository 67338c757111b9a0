"""Findings as CI services read them. Their paths start at the top of the repository, hence `prefix`."""

import re
from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import quote

from chesterton.cli.output import print_json
from chesterton.cli.terminal import harmless
from chesterton.model.codes import CODES
from chesterton.model.version import VERSION

Found = Sequence[Mapping[str, Any]]


def print_github(findings: Found, notices: Sequence[str], prefix: str) -> None:
    for notice in notices:
        print(f"::notice title=Chesterton::{_escaped(notice, '%')}")
    for finding in findings:
        properties = {"file": prefix + finding["path"], "line": finding["line"], "endLine": finding["end_line"]}
        # GitHub refuses columns on an annotation that spans lines.
        if finding["line"] == finding["end_line"]:
            properties |= {"col": finding["column"], "endColumn": finding["end_column"]}
        properties["title"] = " ".join(filter(None, (finding["code"], finding["entry"])))
        listed = ",".join(f"{name}={_escaped(str(value), '%:,')}" for name, value in properties.items())
        level = "notice" if finding["severity"] == "info" else finding["severity"]
        print(f"::{level} {listed}::{_escaped(finding['message'], '%')}")


def _escaped(text: str, reserved: str) -> str:
    return harmless(re.sub(f"[{reserved}\r\n]", lambda found: f"%{ord(found[0]):02X}", text))


def print_sarif(findings: Found, notices: Sequence[str], prefix: str) -> None:
    rules = [
        {
            "id": code,
            "shortDescription": {"text": info.summary},
            "help": {"text": info.advice},
            "defaultConfiguration": {"level": _level(info.severity)},
        }
        for code, info in CODES.items()
    ]
    notifications = [{"level": "note", "message": _message(notice)} for notice in notices]
    run = {
        "tool": {"driver": {"name": "Chesterton", "version": VERSION, "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": notifications}],
        "results": [_result(finding, prefix) for finding in findings],
    }
    print_json({"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]})


def _result(finding: Mapping[str, Any], prefix: str) -> dict[str, Any]:
    region = {
        "startLine": finding["line"],
        "startColumn": finding["column"],
        "endLine": finding["end_line"],
        "endColumn": finding["end_column"],
    }
    file = {"uri": quote(prefix + finding["path"], errors="surrogateescape"), "uriBaseId": "%SRCROOT%"}
    return {
        "ruleId": finding["code"],
        "ruleIndex": list(CODES).index(finding["code"]),
        "level": _level(finding["severity"]),
        "message": _message(finding["message"]),
        "locations": [{"physicalLocation": {"artifactLocation": file, "region": region}}],
        "partialFingerprints": {"chesterton/v1": finding["fingerprint"]},
        "properties": {"entry": finding["entry"]},
    }


def _level(severity: str) -> str:
    return "note" if severity == "info" else severity


def _message(text: str) -> dict[str, str]:
    """In SARIF's plain text, `[words](target)` is a link and `{0}` is a placeholder."""
    return {"text": re.sub(r"[{}]", r"\g<0>\g<0>", re.sub(r"[\[\]]", r"\\\g<0>", text))}
