"""Turning a model's answers into commands. The checks are about form, so they hold in any language."""

from graph.reading.gemini.checks.grounds import Checked, Grounds, foreign_language
from graph.reading.gemini.checks.list_commands import check_actions
from graph.reading.gemini.checks.settling import settle

__all__ = ["Checked", "Grounds", "check_actions", "foreign_language", "settle"]
