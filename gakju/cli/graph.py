"""`gakju graph`."""
