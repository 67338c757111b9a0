"""Writes hover text in which nothing from a log can become a link, an image, HTML or a command."""

import re

from lsprotocol import types

_CODE_SPAN = r"(?<!`)(?P<ticks>`{1,4})(?!`)(?P<code>.+?)(?<!`)(?P=ticks)(?!`)"
# Renderers link these unasked, and no backslash stops all of them.
_ADDRESS_START = r"[a-z][a-z0-9+.-]{0,30}://|www\.|mailto:|xmpp:|[a-z0-9_.+-]{1,64}@(?=[a-z0-9_-])"
_ADDRESS = rf"(?P<address>(?:{_ADDRESS_START})[!#-&*-;=?-Z^_a-~]*)"
_VERBATIM = re.compile(f"{_CODE_SPAN}|{_ADDRESS}", re.IGNORECASE)
# An underscore inside a word is no emphasis. Escaping only what needs it keeps the text readable when shown raw.
_ACTIVE = re.compile(r"[\\`*\[\]~|$]|(?<=\])\(|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)")
_BLOCK_OPENER = re.compile(r"^(\d*)([#>+=.)-])")


class PlainText:
    kind = types.MarkupKind.PlainText
    divider = "\n\n"

    def text(self, words: str) -> str:
        return " ".join(words.split())

    def strong(self, words: str) -> str:
        return self.text(words)

    def code(self, words: str) -> str:
        return " ".join(words.split())

    def content(self, sections: list[list[str]]) -> types.MarkupContent:
        """A section is a list of paragraphs."""
        value = self.divider.join("\n\n".join(filter(None, section)) for section in sections if any(section))
        return types.MarkupContent(kind=self.kind, value=value)


class Markdown(PlainText):
    kind = types.MarkupKind.Markdown
    divider = "\n\n---\n\n"

    def text(self, words: str) -> str:
        """On one line. Code spans stay code, and all else is shown as it was typed."""
        line, pieces, done = " ".join(words.split()), [], 0
        for match in _VERBATIM.finditer(line):
            # Two spans that touch would read as one longer run of backticks.
            between = _escape(line[done : match.start()]) or (" " if done else "")
            pieces += [between, self.code(match["code"] or match["address"])]
            done = match.end()
        return _BLOCK_OPENER.sub(r"\1\\\2", "".join(pieces) + _escape(line[done:]))

    def strong(self, words: str) -> str:
        return f"**{self.text(words)}**"

    def code(self, words: str) -> str:
        line = " ".join(words.split())
        ticks = "`" * (1 + max(map(len, re.findall("`+", line)), default=0))
        return f"{ticks} {line} {ticks}" if "`" in line or not line else f"`{line}`"


def _escape(words: str) -> str:
    return re.sub(r"<(?! )", "&lt;", _ACTIVE.sub(r"\\\g<0>", words))


def markup_for(markdown: bool) -> PlainText:
    return Markdown() if markdown else PlainText()
