"""Writes an answer as Markdown."""
