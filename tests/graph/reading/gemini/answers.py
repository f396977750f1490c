"""Putting a model's answer through the checks, without a server."""

from graph.reading.fallback import Utterance
from graph.reading.gemini.checks import Grounds, check_actions, foreign_language, settle
from graph.reading.gemini.schema import ModelAction, ModelStatement
from tests.gemini_server import STATEMENT_TYPES


def settled(message, items, dialogue, catalog, *, intent="buying", language=None):
    utterance = Utterance(message, dialogue, catalog, may_be_scripted=True)
    grounds = Grounds(utterance, foreign_language(language, utterance))
    statements = [ModelStatement(**each) for each in items if each["type"] in STATEMENT_TYPES]
    actions = [ModelAction(**each) for each in items if each["type"] not in STATEMENT_TYPES]
    return settle(intent, check_actions(actions, grounds), statements, grounds)


def commands_for(*turn, **answer):
    return settled(*turn, **answer).commands
