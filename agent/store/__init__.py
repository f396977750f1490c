"""Conversations that outlast the process, in SQLite or PostgreSQL."""
