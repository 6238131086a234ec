"""The steps of the three graphs, one package for each."""
