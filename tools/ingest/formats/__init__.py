"""The formats other than PDF, each read from bytes into a Document."""
