import os

import pytest
from hypothesis import settings

from tests.support.repo import Repo

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# The developer's own git settings, and a calling hook's GIT_DIR, must not reach the scratch repositories.
for variable in [name for name in os.environ if name.startswith("GIT_")]:
    del os.environ[variable]
os.environ.update(
    GIT_CONFIG_GLOBAL=os.devnull,
    GIT_CONFIG_NOSYSTEM="1",
    GIT_AUTHOR_NAME="Test",
    GIT_AUTHOR_EMAIL="test@example.invalid",
    GIT_COMMITTER_NAME="Test",
    GIT_COMMITTER_EMAIL="test@example.invalid",
)


@pytest.fixture
def repo(tmp_path):
    """An empty git project, in a folder whose name needs escaping in a URI."""
    return Repo(tmp_path.resolve() / "项目 a")
