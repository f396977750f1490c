"""Models whose answers fit the schema and are wrong. Each maps a message to (intent, items)."""

import random
from typing import get_args

from graph.commands import Intent
from tests.gemini_server import item, want
from tools.language.words import words
from tools.wishes import Slot


def deaf(message):
    return "buying", []


def chatty(message):
    return "chat", [item("small_talk", message, kind="service")]


def inventive(message):
    invented = [want("color", "purple"), want("category", "socks"), want("gender", "baby", replaces=True)]
    return "buying", [*invented, item("want", message, slot="budget", high=1)]


def contrary(message):
    avoided = [item("avoid", message, slot="feature", value=word) for word in words(message)[-6:]]
    steering = [
        item("start_over", message),
        item("reject", message),
        item("sort", message, order="price_high"),
    ]
    return "override", [*steering, *avoided, item("retract", message, slot="category")]


def muddled(message):
    chance = random.Random(message)
    said = chance.choices(words(message), k=6)
    return chance.choice(get_args(Intent)), [
        want(chance.choice(get_args(Slot)), word, replaces=chance.random() < 0.5) for word in said
    ]


WRONG_MODELS = (deaf, chatty, inventive, contrary, muddled)
