from agent.clerk import Clerk
from agent.settings import Settings
from graph.dialogue import Dialogue
from graph.trace import trace_of


def traces_of(*messages, catalog=None, target=None, scripted=False):
    clerk, records = Clerk(catalog, Settings(list_policy="full")), []
    clerk.observers.append(records.append)
    dialogue = Dialogue(session_id="traced")
    for message in messages:
        dialogue = clerk.take_turn(dialogue, message, clerk.context(for_the_challenge=scripted))
    return [trace_of(record, clerk.catalog, target) for record in records]
