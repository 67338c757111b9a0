import pytest

from chesterton.app.memory.init import init
from chesterton.project.project import Project


@pytest.fixture
def project(repo):
    with Project.open(repo.root) as opened:
        yield opened


@pytest.fixture
def booted(repo, project):
    """A project in which `init` has run, with everything committed."""
    init(project)
    repo.commit({"src/orders.py": "def submit():\n    pass\n"})
    return project
