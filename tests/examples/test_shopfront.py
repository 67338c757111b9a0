import re
import subprocess
import sys

import pytest

from tests.support.repo import Repo
from tests.support.tools import REPOSITORY


def demo(*arguments):
    command = [sys.executable, REPOSITORY / "examples/demo.py", *arguments]
    return subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8", timeout=120)


@pytest.fixture
def shop(tmp_path):
    assert demo("--keep", tmp_path / "shop").returncode == 0
    return Repo(tmp_path / "shop", git=False)


def test_the_demo_catches_each_story_with_its_own_decision():
    done = demo()
    assert done.returncode == 0, done.stdout
    told = [set(re.findall(r"DEC-\d+", story)) for story in done.stdout.split("$ chesterton check")[1:]]
    assert told == [set(), {"DEC-0001"}, {"DEC-0002"}, {"DEC-0003"}]


def test_the_kept_copy_is_committed_and_clean(shop):
    assert shop.json("check")["findings"] == []
    assert shop.git("status", "--porcelain") == ""


def test_a_folder_in_use_is_left_alone(tmp_path):
    (tmp_path / "README.md").write_text("mine")
    done = demo("--keep", tmp_path)
    assert done.returncode == 2 and "already exists" in done.stdout
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


RETRY_LOOP = """let reply = await this.post("/orders", basket);
    for (let n = 1; n < 3 && !reply.ok; n++) {
      reply = await this.post("/orders", basket);
    }
    const response = reply;"""


@pytest.mark.parametrize(
    ("path", "old", "new", "code", "entry"),
    [
        ("shopfront/settings.py", r"import tomllib", "import tomllib\nimport yaml", "forbidden-import", "DEC-0001"),
        ("pyproject.toml", r"\[\]", '["pyyaml"]', "forbidden-dependency", "DEC-0001"),
        ("shopfront/settings.py", r"def upgrade_legacy.*", "", "protected-deleted", "DEC-0002"),
        (
            "web/src/orders.ts",
            r'(this.post\("/orders", basket\))',
            r"withRetry(() => \1)",
            "forbidden-code",
            "DEC-0003",
        ),
        ("web/src/orders.ts", r"if \(response.status === 409\) \{.*?\}", "", "protected-deleted", "DEC-0003"),
        ("web/src/orders.ts", r"const response = .*?;", RETRY_LOOP, "failure-repeated", "FAIL-0001"),
    ],
)
def test_each_thing_to_try_gives_one_finding(shop, path, old, new, code, entry):
    shop.write({path: re.sub(old, new, shop.read(path), count=1, flags=re.DOTALL)})
    assert [(one["code"], one["entry"]) for one in shop.json("check")["findings"]] == [(code, entry)]


def test_the_shop_reads_both_versions_of_its_settings(shop):
    script = (
        "import pathlib, sys; from shopfront import receipt, settings;"
        "print(receipt.render(settings.load(pathlib.Path(sys.argv[1])), {'Coffee': 5000}))"
    )
    for name in ("deploy/till.toml", "deploy/till-v1.toml"):
        receipt = subprocess.check_output([sys.executable, "-c", script, name], cwd=shop.root, text=True)
        assert receipt.split()[-3:] == ["VAT", "25%", "10.00"]
