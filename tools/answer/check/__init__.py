"""Checks a model's sentences against their evidence."""
