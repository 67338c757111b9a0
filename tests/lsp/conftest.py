import asyncio

import pytest
from pytest_lsp import ClientServerConfig

from tests.lsp.editor import PATIENCE_SECONDS, Editor
from tests.lsp.shop import SHOP
from tests.support.tools import CHESTERTON


@pytest.fixture
def shop(repo):
    return repo.commit(SHOP)


@pytest.fixture
async def start(repo):
    """Starts a server and its editor. An internal error of the server fails the test."""
    editors = []

    async def start(client="neovim", *, root=repo.root, folders=(".",), options=None):
        editor = await ClientServerConfig(server_command=[*CHESTERTON, "serve"], client_factory=Editor).start()
        editors.append(editor)
        await editor.begin(root, client, folders, options)
        return editor

    yield start
    for editor in editors:
        if editor._server.returncode is None:
            await asyncio.wait_for(editor.shutdown_session(), PATIENCE_SECONDS)
        await editor.stop()
    for editor in editors:
        editor.assert_no_fault()


@pytest.fixture
async def editor(shop, start):
    return await start()
