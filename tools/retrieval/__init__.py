"""Keyword and vector search, their fusion, and following references."""
