"""Cited answers about long Korean and English documents."""
