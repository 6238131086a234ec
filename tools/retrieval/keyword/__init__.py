"""The keyword leg of a search."""
