"""Which project a file belongs to, and how the client spells it."""

import shutil

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from tests.lsp.shop import CONFIG, SHOP
from tests.support.repo import Repo

WITH_YAML = "import yaml\n" + CONFIG
BROKEN = SHOP | {"src/config.py": WITH_YAML}


def change_folders(editor, added=(), removed=()):
    added, removed = ([types.WorkspaceFolder(editor.uri(name), name) for name in names] for names in (added, removed))
    event = types.WorkspaceFoldersChangeEvent(added=added, removed=removed)
    editor.workspace_did_change_workspace_folders(types.DidChangeWorkspaceFoldersParams(event=event))


async def test_folders_come_and_go_with_their_findings(tmp_path, start):
    for name in "abc":
        Repo(tmp_path / name).commit(BROKEN)
    editor = await start(root=tmp_path.resolve(), folders=["a", "b"])
    await editor.expect("forbidden-import a/src/config.py:1", "forbidden-import b/src/config.py:1")
    change_folders(editor, added=["c"], removed=["a"])
    await editor.expect("forbidden-import b/src/config.py:1", "forbidden-import c/src/config.py:1")


async def test_a_subfolder_finds_the_log_above_it(shop, start):
    editor = await start(folders=["src"])
    editor.change("src/config.py", WITH_YAML)
    await editor.expect("forbidden-import src/config.py:1")


async def test_with_no_folder_each_file_finds_its_own_project(shop, start):
    editor = await start(folders=[])
    editor.change("src/config.py", WITH_YAML)
    await editor.expect("forbidden-import src/config.py:1")


async def test_a_stray_file_starts_no_project(tmp_path, start):
    editor = await start(root=Repo(tmp_path.resolve() / "home", git=False).write({"a.py": "a = 1\n"}).root, folders=[])
    editor.change("a.py", "a = 2\n")
    await editor.expect()
    assert await editor.command("list") == {"entries": [], "projects": []}
    assert [file.name for file in editor.root.iterdir()] == ["a.py"]


async def test_a_stray_file_can_start_a_log_once_it_is_saved(tmp_path, start):
    folder = Repo(tmp_path.resolve() / "notes", git=False).write({"a.py": ""})
    editor = await start(root=folder.root, folders=[])
    editor.change("a.py", "LIMIT = 2\n")
    argument = editor.selection("a.py", "LIMIT = 2") | {"protect": True}
    with pytest.raises(JsonRpcException, match="Save it first"):
        await editor.command("recordDecision", argument)
    editor.save("a.py")
    await editor.command("recordDecision", argument)
    editor.change("a.py", "")
    await editor.until(lambda: [finding.split()[0] for finding in editor.findings()] == ["protected-deleted"])


async def test_a_folder_becomes_a_repository_gains_ignores_and_is_deleted_while_it_is_open(tmp_path, start):
    log = "## DEC-0001: No eval\n- Forbid code: `eval($$$)`\n"
    folder = Repo(tmp_path.resolve() / "young", git=False).write({"DECISIONS.md": log, "out/a.py": "eval(a)\n"})
    editor = await start(root=folder.root)
    await editor.expect("forbidden-code out/a.py:1")
    Repo(folder.root).write({".gitignore": "out/\n"})
    await editor.expect()
    folder.write({".gitignore": ""})
    await editor.expect("forbidden-code out/a.py:1")
    shutil.rmtree(folder.root)
    await editor.expect()


async def test_a_nested_project_has_its_own_rules(shop, start):
    shop.commit({f"inner/{path}": text for path, text in BROKEN.items()} | {"inner/chesterton.toml": ""})
    editor = await start()
    await editor.expect("forbidden-import inner/src/config.py:1")
    assert len((await editor.command("list"))["projects"]) == 2


async def test_a_linked_root_is_answered_in_the_clients_spelling(shop, tmp_path, start):
    shop.write({"src/config.py": WITH_YAML})
    (tmp_path / "link").symlink_to(shop.root)
    editor = await start(root=tmp_path / "link")
    await editor.expect("forbidden-import src/config.py:1")

    # Neovim sends the root as the link, and the document by its real path.
    real = (shop.root / "src/config.py").as_uri()
    editor.open(real, "\n" + WITH_YAML)
    await editor.until(lambda: editor.shown(real) and not editor.shown("src/config.py"))
    assert editor.shown(real)[0].range.start.line == 1


async def test_names_that_need_escaping_are_the_same_file_in_any_spelling(repo, start):
    log = "## DEC-0001: No eval\n- Forbid code: `eval($$$)`\n"
    repo.commit({"DECISIONS.md": log, "c#/100%20 sure.py": "", "a+b@c.py": "eval(a)\n"})
    editor = await start()
    editor.change("c#/100%20 sure.py", "eval(a)\n")
    unescaped = repo.root.as_uri() + "/a+b@c.py"
    editor.open(unescaped, "\neval(a)\n")
    await editor.expect("forbidden-code c#/100%20 sure.py:1", "forbidden-code a+b@c.py:2")
    assert editor.shown(unescaped)


async def test_other_schemes_never_stand_in_for_the_file(editor):
    for uri in (editor.uri("src/config.py").replace("file:", "git:") + "?HEAD", "untitled:Untitled-1"):
        editor.open(uri, "")
        editor.change(uri, WITH_YAML)
        assert await editor.hover(uri, "yaml") is None
    editor.change("src/cart.py", "")
    await editor.expect()
