"""Normalising, cutting and tagging text."""
