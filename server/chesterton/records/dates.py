"""Dates as people write them."""

import datetime
import re

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = (
    r"(?i:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?"
    r"|nov(?:ember)?|dec(?:ember)?)\.?"
)
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_YEAR = r"[12１２][09０９]\d\d"
DATE = (
    rf"(?<![\dA-Za-z])(?:{_YEAR} ?[-/.年－／‑–] ?\d\d? ?[-/.月－／‑–] ?\d\d?(?: ?[日号])?|{_YEAR}[01]\d[0-3]\d"
    rf"|\d\d?[-/.]\d\d?[-/.]{_YEAR}|{_DAY}[- ]{_MONTH},?[- ]{_YEAR}|{_MONTH} {_DAY},? {_YEAR})(?!\d)"
)
MONTH = rf"(?:{_YEAR}(?:-[01]\d(?![-\d])| ?年 ?\d\d? ?月)|{_MONTH},? {_YEAR}(?!\d))"
TIME = r"(?:[ T,]{1,2}\d\d?:\d\d(?::\d\d)?(?: ?(?:[AP]M|Z|UTC|[A-Z]{1,2}[SD]T|[+-]\d\d:?\d\d)\b)*)"

_DATE = re.compile(DATE)


def find_date(text: str) -> str:
    """The first date in ISO form. Empty if there is none, or if it could mean two days, as 01/02/2026 does."""
    found = _DATE.search(text)
    readings = readings_of(found[0]) if found else []
    return readings[0] if len(readings) == 1 else ""


def readings_of(written: str) -> list[str]:
    """The days that one written date can mean."""
    digits = re.findall(r"\d+", written)
    numbers = [int(run) for run in digits]
    if month := re.search(_MONTH, written):
        orders = [(numbers[1], _MONTHS.index(month[0][:3].casefold()) + 1, numbers[0])]
    elif len(numbers) == 1:
        orders = [(numbers[0] // 10_000, numbers[0] // 100 % 100, numbers[0] % 100)]
    elif len(digits[0]) == 4:
        orders = [(numbers[0], numbers[1], numbers[2])]
    else:
        orders = [(numbers[2], numbers[1], numbers[0]), (numbers[2], numbers[0], numbers[1])]
    return sorted({day for order in orders if (day := _iso(*order))})


def _iso(year: int, month: int, day: int) -> str:
    try:
        return datetime.date(year, month, day).isoformat()
    except ValueError:
        return ""
