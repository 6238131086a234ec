"""The four tools that toc_parser works with and `gakju mcp` serves. All are synchronous."""
