"""The project that the tests edit."""

LOG = """\
# Decisions

## DEC-0001: Signatures are checked in constant time
- Status: active (2026-03-02)
- Context: A plain comparison leaked the key through timing.
- Protect: `pay.py::verify`

## DEC-0002: Settings stay in TOML
- Status: active (2026-03-09)
- Context: Three installed systems still ship TOML files.
- Files: `settings.py`
- Forbid import: `yaml`

## DEC-0003: Releases never skip the tests
- Status: active (2026-03-16)
- Files: `release`
- Forbid text: `--skip-tests`
"""

FAILURES = """\
# Failures

## FAIL-0001: Retrying a 409 made duplicate orders
- Lesson: A 409 means that the order exists.
"""

PAY = """\
import hmac


def verify(signature, expected):
    return hmac.compare_digest(signature, expected)


def total(prices):
    label = "é😀"; rounded = round(sum(prices), 2)
    return label, rounded
"""

FILES = {
    "DECISION_LOG.md": LOG,
    "FAILURES.md": FAILURES,
    "pay.py": PAY,
    "settings.py": "import tomllib\n\n\ndef load(text):\n    return tomllib.loads(text)\n",
    "release": "build\nupload\n",
}
