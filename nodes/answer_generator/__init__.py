"""Evidence to a cited answer."""
