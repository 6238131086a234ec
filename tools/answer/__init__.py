"""Evidence to checked, cited sentences."""
