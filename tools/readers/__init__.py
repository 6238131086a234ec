"""Bytes to blocks, with a module or a folder for each format."""
