import pytest

from tests.neovim.editor import SETUP, Editor
from tests.neovim.shop import FILES
from tests.support.tools import require


@pytest.fixture(params=["0.11", "0.12"])
def nvim(request):
    # A Neovim on PATH could be of any version.
    return require("nvim", folder=f"neovim-{request.param}", on_path=False)


@pytest.fixture
def shop(repo):
    return repo.commit(FILES)


@pytest.fixture
def edit(nvim, repo, tmp_path):
    """Starts Neovim in the project. A Lua error, a deprecation or a fault of the server fails the test."""
    editors = []

    def start(*files, init=SETUP, folder=None):
        editors.append(Editor(nvim, tmp_path / f"home{len(editors)}", folder or repo.root, files, init))
        return editors[-1]

    yield start
    for editor in editors:
        editor.close()
    for editor in editors:
        for trouble in ("stack traceback", "Error detected", "Error in", "deprecated", "Traceback"):
            assert trouble not in editor.logs(), editor.logs()
