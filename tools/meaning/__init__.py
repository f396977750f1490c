"""Meaning: a small local embedding model, and the catalog's vectors."""
