import inspect
import subprocess
import sys
import textwrap
from importlib.util import find_spec

from tests.support.tools import unavailable
from tests.syntax.survival import trial


def test_protection_survives_a_real_formatter_and_sees_each_edit(tmp_path):
    if not find_spec("ruff"):
        unavailable("ruff is not installed; it comes with the `lint` extra")
    original = inspect.getsource(textwrap).encode()
    style = ["--isolated", "--line-length", "40", "--config", "format.quote-style='single'"]
    ruff = subprocess.run([sys.executable, "-m", "ruff", "format", *style, "-"], input=original, capture_output=True)
    assert ruff.returncode == 0 and ruff.stdout != original
    assert trial({"wrap.py": original}, {"wrap.py": ruff.stdout}, tmp_path.resolve(), count=5) == {
        ("reformatted", ""): 1,
        ("deleted", "protected-deleted"): 5,
        ("altered", "protected-changed"): 5,
    }
