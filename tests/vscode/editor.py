"""Uses a VS Code window as a person does, by keyboard and mouse. Everything waits for a condition, not for a time."""

import json
import re
import time
from contextlib import contextmanager, suppress

from playwright.sync_api import TimeoutError as StillWaiting
from playwright.sync_api import expect

PATIENCE = 120
"""Seconds. Only a failing test waits this long."""
_ATTEMPT_MILLISECONDS = 4000
# Such nodes are replaced at every repaint, so they are found and measured in one step.
_MIDDLE_OF_TEXT = """text => {
  for (const line of document.querySelectorAll('.editor-instance .view-line')) {
    let offset = line.textContent.replaceAll('\\u00a0', ' ').indexOf(text);
    const nodes = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
    while (offset >= 0 && nodes.nextNode()) {
      if (offset < nodes.currentNode.length) {
        const letter = new Range();
        letter.setStart(nodes.currentNode, offset);
        letter.setEnd(nodes.currentNode, offset + 1);
        const box = letter.getBoundingClientRect();
        return [box.x + box.width / 2, box.y + box.height / 2];
      }
      offset -= nodes.currentNode.length;
    }
  }
}"""

expect.set_options(timeout=PATIENCE * 1000)


def eventually(look):
    deadline = time.monotonic() + PATIENCE
    while not (seen := look()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.1)
    return seen


def until_shown(locator, gesture):
    """A gesture made before the editor is ready for it is dropped, so it is repeated."""

    def attempt():
        with suppress(StillWaiting):
            gesture()
            locator.first.wait_for(timeout=_ATTEMPT_MILLISECONDS)
            return True

    eventually(attempt)
    return locator.first


class Editor:
    def __init__(self, page, repo, home):
        self.page = page
        self.repo = repo
        self.home = home
        self.press = page.keyboard.press
        self.type = page.keyboard.insert_text
        self.code = page.locator(".editor-instance .view-lines")
        self.tab = page.locator(".tab.active")
        self.unsaved = page.locator(".tab.dirty")
        self.errors = page.locator(".editor-instance .squiggly-error")
        self.lenses = page.locator(".codelens-decoration")
        self.marks = page.locator(".glyph-margin-widgets [class*=TextEditorDecorationType]")
        self.side = page.locator(".part.sidebar")
        self.rows = self.side.locator(".monaco-list-row")
        self.status = page.locator(".statusbar-item[id^='chesterton.']")
        self.position = page.locator("[id='status.editor.selection']")
        self.prompt = page.locator(".quick-input-widget")
        self.choices = self.prompt.locator(".monaco-list-row")

    def command(self, title):
        label = self.choices.locator(".label-name", has_text=re.compile(f"^{re.escape(title)}$"))
        until_shown(label, lambda: self._look_up(f">{title}")).click()

    def open(self, path):
        name = path.rpartition("/")[2]
        until_shown(self.choices.filter(has_text=name), lambda: self._look_up(path)).click()
        # Left over the tab, the mouse would bring up a tooltip that covers the code.
        self.page.mouse.move(0, 0)
        expect(self.tab).to_contain_text(name)
        expect(self.page.locator(".editor-instance .monaco-editor.focused")).to_be_visible()

    def _look_up(self, text):
        if self.prompt.is_visible():
            self.press("Escape")
        self.press("F1")
        self.prompt.locator("input[type=text]").fill(text, timeout=_ATTEMPT_MILLISECONDS)

    def select_lines(self, first, count):
        self.press("Control+Home")
        for key in ["ArrowDown"] * (first - 1) + ["Shift+ArrowDown"] * count:
            self.press(key)

    def place_of(self, text):
        return self.page.wait_for_function(_MIDDLE_OF_TEXT, arg=text).json_value()

    def hover(self, text, saying):
        def point():
            self.page.mouse.move(0, 0)
            self.press("Escape")
            self.page.mouse.move(*self.place_of(text), steps=3)

        return until_shown(self.page.locator(".monaco-hover:visible", has_text=saying), point)

    def quick_fix(self, title):
        def light_bulb():
            if self.page.locator(".action-widget").first.is_visible():
                self.press("Escape")
            self.press("Control+.")

        self.click_in_menu(
            until_shown(self.page.locator(".action-widget .monaco-list-row", has_text=title), light_bulb)
        )

    def click_in_menu(self, item):
        """A menu ignores the mouse until it has moved."""
        box = item.bounding_box()
        self.page.mouse.move(box["x"] + 30, box["y"] + box["height"] / 2, steps=3)
        item.click(delay=150)

    def context_menu(self, text, submenu, title):
        items = self.page.locator(".monaco-menu .action-label")
        until_shown(items.filter(has_text=submenu), lambda: self.page.mouse.click(*self.place_of(text), button="right"))
        self.click_in_menu(until_shown(items.filter(has_text=title), items.filter(has_text=submenu).hover))

    def answer(self, question, text=None):
        """Without a text, accepts what the prompt offers."""
        expect(self.prompt.filter(has_text=question)).to_be_visible()
        field = self.prompt.locator("input[type=text]")
        if text is not None:
            field.fill(text)
        field.press("Enter")

    def choose(self, text):
        self.choices.filter(has_text=text).first.click()

    def notification(self, text):
        """From the notification centre, since a toast goes away by itself."""
        centre = self.page.locator(".notifications-center.visible")
        bell = self.page.locator("[id='status.notifications']")
        row = centre.locator(".monaco-list-row", has_text=text)
        return until_shown(row, lambda: centre.is_visible() or bell.click())

    def show_side_view(self):
        self.command("Chesterton: Focus on Records View")

    def configure(self, settings):
        """Replaces the workspace's settings."""
        self.repo.write({".vscode/settings.json": json.dumps(settings)})

    def log(self):
        return "".join(file.read_text() for file in sorted(self.home.glob("logs/**/chesterton.chesterton/*.log")))

    def servers_started(self):
        return re.findall(r"Started (.+), version", self.log())

    def wait_for_server(self, starts=1):
        eventually(lambda: len(self.servers_started()) >= starts)

    def reset(self):
        self.command("Notifications: Clear All Notifications")
        while tabs := self.page.locator(".tab").count():
            self.command("View: Revert and Close Editor")
            expect(self.page.locator(".tab")).to_have_count(tabs - 1)

    @contextmanager
    def evidence(self, folder):
        """Leaves a picture of the window and the extension's log for whoever looks into a failure."""
        try:
            yield self
        finally:
            self.page.screenshot(path=folder / "window.png")
            print(f"The window is in {folder / 'window.png'}. The extension's log:\n{self.log()}")
