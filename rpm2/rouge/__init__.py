"""ROUGE: two ways of reading text, and one engine that counts."""
