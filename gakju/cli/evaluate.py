"""`gakju evaluate`."""
