import pytest

from tests.agents.shop import FILES


@pytest.fixture
def shop(repo):
    return repo.commit(FILES)


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """No test may reach the settings of the developer's own agents."""
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("USERPROFILE", str(tmp_path / "home"))
    for name in ("HERMES_HOME", "CLAUDE_PROJECT_DIR"):
        monkeypatch.delenv(name, raising=False)
