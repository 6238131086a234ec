"""Following the edges between passages."""
