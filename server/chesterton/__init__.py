"""Chesterton links decision-log entries to the code they govern. It exports no Python API: every module is private."""
