"""Readers, checks, alignment and the Parquet store."""
