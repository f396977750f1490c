"""Turning Gemini's answers into commands, as far as the shopper's words and the catalog bear them out."""

from graph.reading.gemini.checks.actions import check_actions
from graph.reading.gemini.checks.evidence import Evidence
from graph.reading.gemini.checks.settling import settle
from graph.reading.gemini.checks.statements import check_statements

__all__ = ["Evidence", "check_actions", "check_statements", "settle"]
