"""Printed lines to paragraphs."""
