"""Other Python processes that work for this one, since an interpreter uses one core at a time."""
