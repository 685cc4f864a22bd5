"""Pure functions from tables to statistics."""
