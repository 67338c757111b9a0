"""After any series of edits, saves, renames and commits, the server's findings are those of a fresh check."""

import shutil
from random import Random

import pytest

from chesterton.app.check import check
from chesterton.model.text import LineIndex
from chesterton.project.project import Project
from tests.lsp.shop import CART, DECISIONS, LOG, SIGN, VERIFY

ENTRIES = [
    "## DEC-0003: No eval\n- Forbid code: `eval($$$)`\n",
    "## DEC-0004: Totals\n- Files: `src/cart.py::total`\n- Protect code: `sum(item.price for item in items)`\n",
    "## DEC-0005: In step\n- Change together: `src/auth.py`, `src/config.py`\n",
    "## DEC-0006: YAML after all\n- Supersedes: DEC-0002\n",
    "## DEC-0001: A twin\n- Files: `src/gone.py`\n",
    "## DEC-0007: No scratch files\n- Forbid file: `**/scratch.py`\n",
    *("## DEC" + entry.rstrip() + "\n" for entry in DECISIONS.split("## DEC")[1:]),
]
CODE = [
    VERIFY,
    VERIFY.replace("verify", "matches"),
    VERIFY.replace("hmac.compare_digest", "same"),
    SIGN,
    CART,
    "import yaml\n",
    "import pickle\n",
    "# chesterton: allow DEC-0002 for the importer\nimport yaml as y\n",
    "name = '日本😀'; eval(name)\n",
    "# Do not remove: old tills send it.\nLEGACY = 1\n",
    "# See DEC-0099.\nOTHER = 2\n",
]
NAMES = ["src/auth.py", "src/config.py", "src/cart.py", "src/scratch.py", "lib/deep/moved.py"]


class Colleague:
    """Does one thing at a time, at random. Code stays free of syntax errors, where the editor is meant to differ."""

    def __init__(self, repo, editor, seed):
        self.repo, self.editor, self.random = repo, editor, Random(seed)

    def act(self):
        acts = [self.edit] * 5 + [self.save, self.save, self.close, self.write, self.rename, self.delete, self.commit]
        act, name = self.random.choice(acts), self.random.choice([*self._present(), LOG])
        act(name)
        return act.__name__, name

    def _present(self):
        return [name for name in NAMES if (self.repo.root / name).exists()]

    def _changed(self, name):
        text, piece = self.editor.text(name), self.random.choice(ENTRIES if name == LOG else CODE)
        return text.replace(piece, "", 1) if piece in text else f"{text}\n{piece}"

    def edit(self, name):
        self.editor.change(name, self._changed(name))

    def save(self, name):
        if name in self.editor.texts:
            self.editor.save(name)

    def close(self, name):
        if name in self.editor.texts:
            self.editor.close(name)

    def write(self, name):
        self.close(name)
        self.repo.write({name: self._changed(name)})

    def rename(self, name):
        absent = [other for other in NAMES if other not in self._present()]
        if name != LOG and absent:
            text = self.editor.text(name)
            self.close(name)
            self.repo.write({name: None, self.random.choice(absent): text})

    def delete(self, name):
        if name != LOG and len(self._present()) > 2:
            self.close(name)
            self.repo.write({name: None})

    def commit(self, _):
        self.repo.commit()


def fresh_findings(repo, editor, copy):
    """Of a copy with everything saved and no cache. Only the editor reports citations in a file for being open."""
    shutil.copytree(repo.root, copy, ignore=shutil.ignore_patterns(".chesterton"))
    for name, text in editor.texts.items():
        (copy / name).write_bytes(text.encode())
    with Project(copy) as project:
        analysis, findings, _ = check(project)
        unchanged = set(editor.texts) - analysis.snapshot.changed
        return unchanged, sorted(
            (one.path, one.code, one.message(), *(index.position(edge, editor.unit) for edge in one.span))
            for one in findings
            for index in [LineIndex(analysis.snapshot.now.text(one.path) or b"")]
        )


def shown_findings(editor, unchanged):
    return sorted(
        (editor.path(uri), one.code, one.message, *((p.line, p.character) for p in (one.range.start, one.range.end)))
        for uri, params in editor.published.items()
        for one in params.diagnostics
        if not (one.code == "stale-citation" and editor.path(uri) in unchanged)
    )


@pytest.mark.parametrize("seed", range(4))
async def test_the_server_agrees_with_a_fresh_check(shop, start, tmp_path, seed):
    editor = await start(["neovim", "bare"][seed % 2])
    colleague, codes = Colleague(shop, editor, seed), set()
    for step in range(20):
        print(step, [colleague.act() for _ in range(colleague.random.randint(1, 3))])
        unchanged, expected = fresh_findings(shop, editor, tmp_path / f"copy {step}")
        try:
            await editor.until(lambda u=unchanged, e=expected: editor.is_current() and shown_findings(editor, u) == e)
        finally:
            assert shown_findings(editor, unchanged) == expected
        codes.update(code for _, code, *_ in expected)
    assert len(codes) >= 3
