"""One page: its words, pictures, running heads and reading order."""
