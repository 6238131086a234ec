"""Datasets in local files, and those bundled under `sample/`."""
