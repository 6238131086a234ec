"""Blocks to sections and contracts."""
