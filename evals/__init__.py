"""Datasets, evaluators, benchmarks and the sample documents."""
