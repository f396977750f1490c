"""Small invented shops, and talking to them."""

import json
import os
import subprocess
import sys

from agent import Agent, Settings

# It exits rather than raises, since a fallback would swallow an exception.
_NO_NETWORK = """
import os, sys
def deny(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.gethostbyname", "socket.sendto"):
        print("Reached for the network:", event, arguments, file=sys.stderr, flush=True)
        os._exit(1)
sys.addaudithook(deny)
"""


def row(product_id, title, category="Things", price=None, *, features=(), reviews=None, **fields):
    """A catalog row. `category` is a path such as "Men > Jeans"."""
    return {
        "parent_asin": product_id,
        "title": title,
        "categories": category.split(" > "),
        "price": price,
        "features": list(features),
        "rating_number": reviews,
        "average_rating": None if reviews is None else 4.2,
        **fields,
    }


def variant(color, size, price, available=True):
    options = {"Color": color, "Size": size}
    return {"sku": f"{color}-{size}", "options": options, "price": price, "available": available}


def write_catalog(folder, rows):
    path = folder / "catalog.jsonl"
    path.write_text("".join(json.dumps(each) + "\n" for each in rows), encoding="utf-8")
    return path


def agent_for(folder, rows, **settings):
    return Agent(write_catalog(folder, rows), settings=Settings(home=folder / "home", **settings))


def talk(agent, *messages):
    """The replies of one new conversation. A failure that the agent survived still fails the test."""
    replies = []
    for message in messages:
        replies.append(agent.chat(message, replies[0]["session_id"] if replies else None))
    assert not agent.clerk.failures
    return replies


def last_reply(agent, said):
    """`said` is one conversation, with a bar between its messages."""
    return talk(agent, *said.split("|"))[-1]


def matching(reply):
    return {product["id"] for product in reply["products"] if product["meets_all"]}


def play(agent, *messages, profile=None):
    """The ids that `respond` shows on each turn of one new session."""
    agent.reset("played", profile or {})
    lists = [shown(agent.respond("played", text, turn, 10)) for turn, text in enumerate(messages, 1)]
    assert not agent.clerk.failures
    return lists


def shown(reply):
    """The ids in a reply of `chat` or a response of `respond`."""
    if "products" in reply:
        return [product["id"] for product in reply["products"]]
    return [each["parent_asin"] for each in reply["recommendations"]]


def recorded(agent):
    """A list that gains the record of each turn from now on."""
    records = []
    agent.clerk.observers.append(records.append)
    return records


def candidate_ids(record):
    catalog = record.state["search"].catalog
    return {catalog.at(int(number)).id for number in record.state["candidates"].numbers}


def run_python(code, *arguments, cwd=None, **environment):
    """Runs `code` in a new process that is denied the network, and returns it once it has ended well."""
    command = [sys.executable, "-c", _NO_NETWORK + code, *map(str, arguments)]
    done = subprocess.run(command, cwd=cwd, env=os.environ | environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done
