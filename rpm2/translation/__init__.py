"""Local machine translation, and the quality of a translation."""
