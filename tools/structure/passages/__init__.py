"""Sections to passages, and passages to clauses."""
