"""Keyword and vector search, and their fusion."""
