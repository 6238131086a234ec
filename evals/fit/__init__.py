"""Fits the weights by which provisions are chosen when there is no model. docs/evaluation.md has the method."""
