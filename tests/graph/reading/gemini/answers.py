"""Putting a model's answer through the checks, without a server."""

from graph.reading.fallback import Utterance
from graph.reading.gemini.checks import Evidence, check_actions, check_statements, settle
from graph.reading.gemini.schema import Action, Statement
from tests.gemini_server import STATEMENT_TYPES


def commands_for(message, items, dialogue, catalog):
    evidence = Evidence(Utterance(message, dialogue, catalog, may_be_scripted=True))
    statements = [Statement(**each) for each in items if each["type"] in STATEMENT_TYPES]
    actions = [Action(**each) for each in items if each["type"] not in STATEMENT_TYPES]
    return settle(
        "buying", check_actions(actions, evidence) + check_statements(statements, evidence), evidence
    )[1]
