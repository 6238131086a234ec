"""Evaluators: each compares one output with its example, and gives scores."""
