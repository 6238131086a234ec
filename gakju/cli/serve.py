"""`gakju serve`."""
