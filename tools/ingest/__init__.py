"""Files to stored passages."""
