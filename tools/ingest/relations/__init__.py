"""Relations that a model extracts or a user imports."""
