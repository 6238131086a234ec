"""Edges and ontology rules."""
