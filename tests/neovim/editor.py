"""A real Neovim, typed at as a user would. Every wait is for a condition, never for a length of time."""

import json
import os
import select
import subprocess
import time
from pathlib import Path

from tests.support.tools import CHESTERTON, REPOSITORY

PLUGIN = REPOSITORY / "client-neovim"
PATIENCE_SECONDS = 90
SERVER = "{" + ", ".join(json.dumps(word) for word in [*CHESTERTON, "serve"]) + "}"
SETUP = f"require('chesterton').setup({{ cmd = {SERVER} }})"

_EXTMARKS = """
    return vim.tbl_map(function(mark)
      return { first = mark[2] + 1, last = (mark[4].end_row or mark[2]) + 1, details = mark[4] }
    end, vim.api.nvim_buf_get_extmarks(0, vim.api.nvim_get_namespaces()[...] or -1, 0, -1, { details = true }))
"""


class Editor:
    def __init__(self, program, home, folder, files, init):
        home.mkdir()
        (home / "init.lua").write_text(f"vim.opt.runtimepath:append({json.dumps(str(PLUGIN))})\n{init}\n")
        environment = {
            name: value for name, value in os.environ.items() if not name.startswith(("XDG_", "VIM", "NVIM"))
        }
        driver = ["--cmd", "lua dofile(vim.env.DRIVER)"]
        self._home = home
        with (home / "messages.log").open("wb") as messages:
            self._process = subprocess.Popen(
                [program, "--headless", "-n", "-i", "NONE", *driver, "-u", home / "init.lua", *files],
                cwd=folder,
                env=environment | {"HOME": str(home), "DRIVER": str(Path(__file__).with_name("driver.lua"))},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=messages,
            )

    def close(self):
        """The server ends with its input."""
        self._process.kill()
        self._process.communicate()

    def logs(self):
        return "\n".join(f"--- {log.name}\n{log.read_text()[-4000:]}" for log in self._home.rglob("*.log"))

    def messages(self):
        return (self._home / "messages.log").read_text()

    def lua(self, code, *arguments):
        self._process.stdin.write(json.dumps({"code": code, "arguments": arguments}).encode() + b"\n")
        self._process.stdin.flush()
        ready, _, _ = select.select([self._process.stdout], [], [], PATIENCE_SECONDS)
        line = ready and self._process.stdout.readline()
        assert line, f"Neovim did not answer {code}\n{self.logs()}"
        reply = json.loads(line)
        assert reply["ok"], reply["result"]
        return reply.get("result")

    def eval(self, expression):
        return self.lua("return vim.fn.eval(...)", expression)

    def until(self, observe, wanted=bool):
        """Returns the first observation that is wanted: one equal to `wanted`, or one that it accepts."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            seen = observe()
            if wanted(seen) if callable(wanted) else seen == wanted:
                return seen
            assert time.monotonic() < deadline, f"wanted {wanted!r}, last saw {seen!r}\n{self.logs()}"
            time.sleep(0.05)

    def type(self, keys):
        self.lua("vim.api.nvim_input(...)", keys)

    def run(self, keys):
        """Types keys that bring up no prompt, and waits until Neovim has acted on them."""
        self.type(f"<Cmd>let g:done = 0<CR>{keys}<Cmd>let g:done = 1<CR>")
        self.until(lambda: self.eval("get(g:, 'done')"))

    def prompted(self, prompt):
        """Returns the suggested answer."""
        self.until(lambda: self.eval("getcmdprompt()"), prompt + ": ")
        return self.eval("getcmdline()")

    def answer(self, prompt, text):
        self.prompted(prompt)
        self.type(f"<C-u>{text.replace('<', '<lt>')}<CR>")

    def menu(self):
        return self.until(lambda: self.lua("return _G.menu"))[1:]

    def choose(self, words):
        offered = self.menu()
        numbers = [number for number, line in enumerate(offered, 1) if words in line]
        assert numbers, offered
        self.type(f"{numbers[0]}<CR>")
        self.until(lambda: self.lua("return _G.menu or {}")[1:], lambda now: now != offered)

    def notices(self):
        return self.lua("return _G.notices")

    def told(self, words):
        return self.until(lambda: next((notice for notice in self.notices() if words in notice), None))

    def servers(self):
        return sorted(self.lua("return vim.tbl_map(function(c) return c.name end, vim.lsp.get_clients({ bufnr = 0 }))"))

    def attached(self):
        self.until(self.servers, lambda names: "chesterton" in names)
        return self

    def text(self):
        return "\n".join(self.eval("getline(1, '$')")) + "\n"

    def place(self):
        """The current file and the text of the cursor's line."""
        return tuple(self.eval("[expand('%:.'), getline('.')]"))

    def diagnostics(self):
        return self.lua("return vim.diagnostic.get(0)")

    def codes(self):
        return sorted(diagnostic["code"] for diagnostic in self.diagnostics())

    def popup(self):
        code = """
            local window = vim.b.lsp_floating_preview
            return window and vim.api.nvim_win_is_valid(window) and vim.fn.getbufline(vim.fn.winbufnr(window), 1, '$')
        """
        return "\n".join(self.until(lambda: self.lua(code)))

    def quickfix(self, title):
        self.until(lambda: self.eval("getqflist({'title': 0}).title"), f"Chesterton: {title}")
        return [
            tuple(item) for item in self.eval("map(getqflist(), {_, i -> [expand('#'.i.bufnr.':.'), i.lnum, i.text]})")
        ]

    def listed(self, first):
        """Lists the records until `first` leads: the counts of findings follow a check that may be under way."""

        def ask():
            self.run(":call setqflist([], 'f')<CR>:cclose<CR>:Chesterton list<CR>")
            return self.quickfix("records")

        return self.until(ask, lambda items: items[0][2] == first)

    def signs(self):
        marks = sorted(self.lua(_EXTMARKS, "chesterton.signs"), key=lambda mark: mark["details"]["priority"])
        return {
            line: mark["details"]["sign_text"].strip()
            for mark in marks
            for line in range(mark["first"], mark["last"] + 1)
        }

    def virtual_text(self):
        marks = self.lua(_EXTMARKS, "every namespace")
        return [(mark["first"], chunk[0]) for mark in marks for chunk in mark["details"].get("virt_text", [])]
