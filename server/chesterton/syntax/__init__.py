"""Bytes to facts about code. No file of the project is opened here."""
