"""Text to passages that follow its structure."""
