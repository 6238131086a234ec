"""`gakju ingest`."""
