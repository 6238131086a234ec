"""`gakju doctor`."""
