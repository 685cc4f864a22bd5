"""Extractive summarizers: pure functions from documents to chosen sentences."""
