"""Settings, errors, caches, usage and progress."""
