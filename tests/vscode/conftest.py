import pytest

from tests.support.repo import Repo
from tests.vscode.launch import SERVER, vscode


@pytest.fixture(scope="module")
def window(files, tmp_path_factory):
    """Starting VS Code is slow, so a module's tests share one. Its project holds the module's `files`."""
    folder = tmp_path_factory.mktemp("vscode").resolve()
    repo = Repo(folder / "项目 a").commit(files)
    with vscode(folder / "home", repo, programs={"chesterton": SERVER}) as editor:
        editor.wait_for_server()
        yield editor


@pytest.fixture
def editor(window, tmp_path):
    with window.evidence(tmp_path):
        yield window
    window.reset()
