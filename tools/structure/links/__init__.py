"""References, inheritance, definitions and the limits of each benefit."""
