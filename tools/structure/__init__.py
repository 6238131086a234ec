"""Blocks to a Document, with the same code for every format."""
