"""The project that most protocol tests start from. It has no findings."""

LOG = "DECISION_LOG.md"
DECISIONS = """\
# Decisions

## DEC-0001: Signatures are checked in constant time
- Status: active (2026-03-02)
- Context: A plain comparison leaked the key.
- Protect: `src/auth.py::verify`

## DEC-0002: Settings stay in TOML
- Status: active (2026-03-09)
- Context: Three installed systems ship TOML files.
- Constraints: No pickle.
- Files: `src/config.py`
- Forbid import: `yaml`
"""
VERIFY = """\
def verify(given, wanted):
    return hmac.compare_digest(given, wanted)
"""
SIGN = """\
def sign(key, body):
    digest = hmac.digest(key, body, "sha256")
    return digest.hex()
"""
AUTH = f"import hmac\n\n\n{VERIFY}\n\n{SIGN}"
CONFIG = "import tomllib\n\n\ndef load(text):\n    return tomllib.loads(text)\n"
CART = "def total(items):\n    return sum(item.price for item in items)\n"
SHOP = {LOG: DECISIONS, "src/auth.py": AUTH, "src/config.py": CONFIG, "src/cart.py": CART, ".gitignore": "build/\n"}
