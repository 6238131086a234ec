"""The knowledge graph: which passage leads to which."""
