"""Seeing a turn: what each node was given, what it made of it and how long it took."""

from graph.trace.steps import trace_of

__all__ = ["trace_of"]
