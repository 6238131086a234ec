"""`gakju docs`."""
