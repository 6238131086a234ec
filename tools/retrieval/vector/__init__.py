"""The vector leg of a search."""
