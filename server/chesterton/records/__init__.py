"""Markdown to entries and back. No file is opened here."""
