"""What a question asks for, read by rule, and the plan of searches that answers it."""
