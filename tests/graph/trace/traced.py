from agent.clerk import Clerk
from agent.settings import Settings
from graph.dialogue import Dialogue
from graph.trace import trace_of


def records_of(*messages, catalog=None, scripted=False, **settings):
    clerk, records = Clerk(catalog, Settings(**{"list_policy": "full"} | settings)), []
    clerk.observers.append(records.append)
    dialogue = Dialogue(session_id="traced")
    for message in messages:
        dialogue = clerk.take_turn(dialogue, message, clerk.context(for_the_challenge=scripted))
    return records, clerk.catalog


def traces_of(*messages, target=None, asked_about=(), **options):
    records, catalog = records_of(*messages, **options)
    return [trace_of(record, catalog, target, asked_about) for record in records]


def node(trace, name):
    [found] = [each for each in trace.nodes if each.node == name]
    return found


def produced(trace, name):
    return {section.title: section.text or section.rows for section in node(trace, name).produced}
