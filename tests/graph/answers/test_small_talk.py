from typing import get_args

from graph.commands import AskAbout, SmallTalk
from graph.dialogue import Dialogue
from tests.graph.answers.shop import answered, open_shop

NEW = Dialogue(session_id="s")


def test_each_topic_has_its_own_reply_and_no_products(catalog):
    topics = get_args(SmallTalk.model_fields["topic"].annotation)
    answers = [answered([SmallTalk(topic=topic)], NEW, catalog) for topic in topics]
    assert len({answer.message for answer in answers}) == len(topics)
    assert all(answer.kind == "chat" and not answer.products for answer in answers)


def test_a_greeting_names_the_shop_and_what_it_sells(tmp_path):
    message = answered([SmallTalk(topic="greeting")], NEW, open_shop(tmp_path, name="Fellside")).message
    assert "welcome to Fellside" in message
    assert "mug" in message


def test_orders_go_to_the_shops_contact(tmp_path):
    catalog = open_shop(tmp_path, contact="https://example.com/help")
    message = answered([SmallTalk(topic="thanks"), SmallTalk(topic="service")], NEW, catalog).message
    assert "can't see orders" in message
    assert message.endswith("https://example.com/help")


def test_beside_a_question_only_service_gets_a_reply(catalog, dialogue):
    question = AskAbout(product_ids=("shell",), topic="price")
    alone = answered([question], dialogue, catalog)
    assert answered([SmallTalk(topic="greeting"), question], dialogue, catalog) == alone
    assert "can't see orders" in answered([SmallTalk(topic="service"), question], dialogue, catalog).message
