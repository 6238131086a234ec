"""`gakju search`."""
