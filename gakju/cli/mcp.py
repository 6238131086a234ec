"""`gakju mcp`."""
