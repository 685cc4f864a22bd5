"""Thin typer wrappers. Only this layer prints or exits."""
