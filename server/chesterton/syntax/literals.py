"""The value that a literal spells, so that two spellings of one value compare equal."""

import re
from textwrap import dedent

_OPENING = re.compile(r"""([A-Za-z]*)(\"{3}|'{3}|["'`]|\[=*\[)""")
_ESCAPE = re.compile(r"\\(x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U000[0-9a-fA-F]{5}|N\{[^}]*}|.)", re.DOTALL)
_SIMPLE = {"n": "\n", "t": "\t", "r": "\r", "\n": "", "\\": "\\", "'": "'", '"': '"', "`": "`", "$": "$"}
_DECIMAL = re.compile(r"((?!0\d+$)[\d.]+(?:e[+-]?\d+)?)(j?)")
# Languages differ on an escape such as `\d`, so it equals nothing but itself.
_UNKNOWN_ESCAPE = "\x02"


def string_pieces(pieces: list[str], style: str) -> tuple[str, list[str]]:
    """The meaningful part of a string's prefix, and the values of the text around its embedded expressions."""
    opening = _OPENING.match(pieces[0]) if style != "plain" else None
    prefix, quote = (opening[1].lower(), opening[2]) if opening else ("", "")
    if opening:
        pieces = [pieces[0][opening.end() :], *pieces[1:]]
        pieces[-1] = pieces[-1][: -len(quote)]
    if "f" in prefix or "t" in prefix:
        pieces = [piece.replace("{{", "{").replace("}}", "}") for piece in pieces]
    return re.sub("[fru]", "", prefix), [_value(piece, "raw" if "r" in prefix else style, quote) for piece in pieces]


def _value(text: str, style: str, quote: str) -> str:
    if style in ("plain", "folded"):
        text = re.sub(r"(?<![ \t])[ \t]*\n(\s*)", lambda lines: "\n" * lines[1].count("\n") or " ", text)
        if quote != '"':
            return text.replace("''", "'") if quote else text
    if style == "raw" or "\\" not in text:
        return text
    if style == "simple":
        return re.sub(rf"\\([\\{quote}])", r"\1", text)
    halves = _ESCAPE.sub(_unescape, text).encode("utf-16-le", "surrogatepass")
    return halves.decode("utf-16-le", "backslashreplace")


def _unescape(escape: re.Match[str]) -> str:
    code = escape[1]
    if len(code) == 1:
        return _SIMPLE.get(code, _UNKNOWN_ESCAPE + code)
    return _UNKNOWN_ESCAPE + code.upper() if code[0] == "N" else chr(int(code[1:], 16))


def number(text: str) -> str:
    """For floating point, where `1.50`, `1.5` and `15e-1` are one value."""
    text = text.lower().replace("_", "")
    decimal = _DECIMAL.fullmatch(text)
    return (
        repr(float(decimal[1])) + decimal[2]
        if decimal and text.count(".") < 2 and text[:2] not in (".", ".e")
        else text
    )


def opaque(text: str) -> str:
    """The words of a C macro's body."""
    words = re.findall(r"""//.*|/\*.*?\*/|\\\n|("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\w+|\S)""", text)
    return " ".join(filter(None, words))


def indented(text: str) -> str:
    """A block of text under a header line, whose common indentation is layout."""
    header, _, body = text.partition("\n")
    header, body = header.partition("#")[0].strip(), dedent(body).rstrip("\n")
    if header.startswith(">"):
        body = re.sub(r"(?m)^(\S.*)\n(?=\S)", r"\1 ", body)
    return f"{header}\n{body}"
