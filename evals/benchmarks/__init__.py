"""Benchmarks. Each module is one command: python -m evals.benchmarks.NAME."""
