"""`gakju ask`."""
