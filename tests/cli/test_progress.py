import sys
import time

import pytest

from chesterton.cli.terminal import progress_line


@pytest.fixture
def clock(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    monkeypatch.setenv("TERM", "xterm")
    return now


def test_only_a_slow_scan_shows_progress_and_it_is_wiped(clock, capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    with progress_line() as show:
        show(10, 5000)
        assert capsys.readouterr().err == ""
        clock[0] += 1
        show(2000, 5000)
    assert capsys.readouterr().err == "\rChecking 2,000 of 5,000 files\x1b[K\r\x1b[K"


def test_a_log_file_gets_no_progress(capsys):
    with progress_line() as show:
        assert show is None
