"""A model of a reader who is handed a summary, and of the faults that they would find in it."""
