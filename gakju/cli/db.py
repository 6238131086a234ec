"""`gakju db`."""
