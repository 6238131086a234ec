"""The types that describe a document, a filter and evidence. Nothing here guesses."""
