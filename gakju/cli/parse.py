"""`gakju parse`."""
