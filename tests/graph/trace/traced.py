from agent.clerk import Clerk
from agent.settings import Settings
from graph.trace import trace_of


def traces_of(*messages, catalog=None, target=None):
    clerk, records = Clerk(catalog, Settings()), []
    clerk.observers.append(records.append)
    for message in messages:
        clerk.chat(message, "traced")
    return [trace_of(record, clerk.catalog, target) for record in records]
