"""The one grammar of numbered provisions, for headings, cross-references, questions and search terms."""
