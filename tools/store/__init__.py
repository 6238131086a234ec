"""PostgreSQL. The only package that holds SQL."""
