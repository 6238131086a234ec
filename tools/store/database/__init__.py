"""Reaching, starting and migrating PostgreSQL."""
