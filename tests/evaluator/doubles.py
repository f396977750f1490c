"""A tiny invented catalog, sessions about it, and agents that do as they are told."""

import json

from evaluator.sessions import Session

ROWS = [
    {
        "parent_asin": "PARKA",
        "title": "Fjell Parka",
        "features": ["Taped seams", "Two-way zip; storm flap.", "Made for winter"],
        "categories": ["Clothing", "Men", "Jackets"],
        "price": 120.0,
        "rating_number": 900,
    },
    {
        "parent_asin": "SHELL",
        "title": "Drizzle Shell",
        "features": ["Taped seams", "Packs into its pocket", "Pit vents", "Reflective trim"],
        "categories": ["Clothing", "Men", "Jackets"],
        "rating_number": 40,
    },
    {"parent_asin": "SOCK", "title": "Plain Sock", "features": ["Seamless toe"], "categories": ["Socks"]},
]


def write_lines(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def session(scenario="buying", target="PARKA", sample_id="s1", **free):
    return Session(sample_id=sample_id, scenario_type=scenario, ground_truth={"parent_asin": target}, **free)


def showing(*ids, ask=None, **extra):
    listed = [{"parent_asin": product_id} for product_id in ids]
    return {"message": "", "ask_attribute": ask, "recommendations": listed, **extra}


class Puppet:
    """Gives its responses in order and then repeats the last. One that is an exception is raised."""

    def __init__(self, *responses):
        self.responses = responses
        self.heard = []

    def reset(self, session_id, user_profile):
        self.heard.append((session_id, user_profile))

    def respond(self, session_id, user_message, turn, top_k):
        self.heard.append((session_id, user_message, turn, top_k))
        response = self.responses[min(turn, len(self.responses)) - 1]
        if isinstance(response, Exception):
            raise response
        return response


class Flaky(Puppet):
    """For loading by name: it raises on turn 1, then shows the parka and reports tokens."""

    def __init__(self, catalog_path):
        usage = {"prompt_tokens": 30, "completion_tokens": 4}
        super().__init__(RuntimeError("[red]lost\x1b[2J"), showing("PARKA", usage=usage))
