"""A question and its conversation to a Query and a plan."""
