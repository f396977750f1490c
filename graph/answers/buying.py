"""Buying: settling on one variant, over as many turns as its options take."""

import re
from collections.abc import Sequence

import numpy as np

from graph.answers.answer import Answer
from graph.answers.availability import in_stock, range_of, variant_label
from graph.answers.option_values import Options, option_words, values_named
from graph.answers.subjects import Subject, offers_named
from graph.answers.topics import colors_in, read_topic, sizes_in
from graph.cards import card_of
from graph.commands import Avoid, Buy, Command, GoBack, MoreLike, Reject, Sort
from graph.dialogue import Dialogue
from graph.phrasing import listed
from graph.presenting import option_question
from graph.references import ORDINALS
from graph.reply import Gap, Purchase, Reply, ShownProduct
from tools.attributes.choices import options_of
from tools.attributes.shop_schema import IN_STOCK
from tools.attributes.standard import slot_of
from tools.catalog.catalog import Catalog
from tools.catalog.product import Variant
from tools.language import word_lists
from tools.language.money import format_money
from tools.owner.cart import cart_url
from tools.search.statements import with_digits

_AROUND_A_CHOICE = word_lists.phrases("around-a-choice.txt")
_ASKED_IN = re.compile(r"\bin (?!stock)(.+)", re.IGNORECASE)
_CONSENT = frozenset({"yes", "yeah", "yep", "ok", "okay", "sure", "fine"})


def as_a_choice(text: str, commands: Sequence[Command], before: Dialogue, catalog: Catalog) -> Buy | None:
    """The purchase that "54" or "the black one" goes on with, if a choice was asked for and that is all."""
    reply = _latest_about_products(before)
    asked = reply and _option_asked(reply)
    product = catalog.product(reply.products[0].id) if reply and asked else None
    if not (reply and asked and product):
        return None
    choice, offered = Buy(product_ids=(product.id,), span=(0, len(text))), reply.products[0].options[asked]
    if text.strip() in offered:
        return choice.model_copy(update={"topic": text})
    turns_away = any(isinstance(each, Avoid | Reject | MoreLike | Sort | GoBack) for each in commands)
    if turns_away or ("?" in text and len(option_words(text)) > 2):
        return None
    if len(offered) == 1 and _is_consent(text):
        return choice.model_copy(update={"topic": offered[0]})
    options = _asked_first(options_of(product.variants), asked)
    named = values_named(with_digits(text), options)
    # A colour or size that it does not come in is an answer too.
    unlisted = [*colors_in(" ".join(named.rest)), *sizes_in(" ".join(named.rest))[1]]
    expected = {*option_words(" ".join([*options, *unlisted])), *_AROUND_A_CHOICE}
    is_a_choice = (named.values or unlisted) and expected.issuperset(named.rest)
    return choice.model_copy(update={"topic": with_digits(text)}) if is_a_choice else None


def buy(topic: str, subjects: list[Subject], dialogue: Dialogue) -> Answer:
    """`topic` is the message less the words that point at the products."""
    answers = [_Sale(subject, dialogue).answer(topic) for subject in subjects]
    return Answer(
        message="\n".join(f"{s.name}: {each.message}" for s, each in zip(subjects, answers, strict=True)),
        products=[each.products[0] for each in answers],
        question=None if answers[1:] else answers[0].question,
        purchase=next((each.purchase for each in answers if each.purchase), None),
        gap=next((each.gap for each in answers if each.gap), None),
    )


def _latest_about_products(dialogue: Dialogue) -> Reply | None:
    """A question about delivery may come between a choice and its answer."""
    replies = reversed(dialogue.replies())
    return next((reply for reply in replies if reply.products or reply.kind in ("results", "no_match")), None)


def _option_asked(reply: Reply) -> str | None:
    options = reply.products[0].options if reply.kind == "answer" else {}
    return next((name for name in options if reply.question == option_question(name, options[name])), None)


def _asked_first(options: Options, asked: str | None) -> Options:
    return dict(sorted(options.items(), key=lambda option: option[0] != asked))


def _is_consent(text: str) -> bool:
    said = set(option_words(text))
    return bool(said & _CONSENT) and said <= _CONSENT | _AROUND_A_CHOICE


class _Sale:
    """One product on its way to the basket. What was settled before is read from the card last sent."""

    def __init__(self, subject: Subject, dialogue: Dialogue) -> None:
        self.subject, self.product, self.search = subject, subject.product, subject.search
        self.offers = self.product.offers()
        self.first = int(self.search.catalog.columns.first_offer[subject.number])
        self.message = dialogue.exchanges[-1].message
        self.asked: str | None = None
        self.settled: Options = {}
        reply = _latest_about_products(dialogue)
        if reply and (card := reply.products[0] if reply.products else None) and card.id == self.product.id:
            self.asked = _option_asked(reply)
            if card.variant and (self.asked or reply.purchase):
                self.settled = {n: [v] for n, v in card.variant.options.items() if n not in card.options}
            elif reply.kind == "answer" and (
                asked_in := _ASKED_IN.search(dialogue.exchanges[reply.turn - 1].message)
            ):
                self.settled = values_named(asked_in[1], options_of(self.offers)).values

    def answer(self, topic: str) -> Answer:
        if not self.product.available:
            return Answer(message=in_stock(self.product), products=[self.subject.shown], gap="sold_out")
        named = values_named(self._words(topic), _asked_first(options_of(self.offers), self.asked))
        chosen = self.settled | named.values
        if lacking := self._not_listed(named.rest):
            slot, said = lacking
            kept = {name: values for name, values in chosen.items() if slot_of(name) != slot}
            refusal = f"It isn't listed in {said}."
            if not any(slot_of(name) == slot for name in options_of(self.offers)):
                message = f"{refusal} {range_of(self.subject, slot)}"
                return Answer(message=message, products=[self.subject.shown], gap="none_fit")
            return self._instead(refusal, kept, "none_fit", reopened=slot)
        fitting = self._within_the_wishes(self._having(chosen))
        if not fitting:
            wanted = " / ".join(listed(values, "or") for values in chosen.values())
            return self._instead(f"It doesn't come in {wanted}.", chosen, "none_fit")
        if not (buyable := [offer for offer in fitting if offer.available]):
            return self._instead(
                f"It is sold out in {listed([*map(variant_label, fitting)])}.", chosen, "sold_out"
            )
        # A size is not chosen just because the others are sold out.
        unsettled = [name for name, values in options_of(fitting).items() if len(values) > 1]
        return self._asking("", buyable, unsettled) if unsettled else self._sold(buyable)

    def _words(self, topic: str) -> str:
        """ "The black one" both points at a product and names its colour, but "number 7" names no size."""
        name = self.search.catalog.name_at(self.subject.number)
        known = {*option_words(f"{topic} {name} {self.product.brand or ''}"), *ORDINALS, "top", "bottom"}
        pointing = [word for word in option_words(self.message) if word.isalpha() and word not in known]
        is_whole = self.asked and topic in (self.message, with_digits(self.message))
        return topic if is_whole or not pointing else f"{topic}, {' '.join(pointing)}"

    def _not_listed(self, rest: list[str]) -> tuple[str, str] | None:
        """A colour or size that no option took, and that the listing does not state either."""
        said = read_topic("in " * bool(self.asked) + " ".join(rest), frozenset(), loosely=True)
        none: frozenset[str] = frozenset()
        for slot, colors, sizes in (("color", said.colors, none), ("size", none, said.sizes)):
            stating = offers_named(self.search, colors, sizes)[self.first : self.first + len(self.offers)]
            if not stating.any():
                return slot, listed(sorted(colors | sizes), "or")
        return None

    def _having(self, chosen: Options) -> list[Variant]:
        return [o for o in self.offers if all(o.options.get(name) in chosen[name] for name in chosen)]

    def _within_the_wishes(self, offers: list[Variant]) -> list[Variant]:
        """The size that was searched for is the size wanted, unless the shopper has now named another."""
        for verdict in self.search.limits.verdicts:
            if verdict.slot != IN_STOCK:
                meeting = self.subject.variants(verdict.met)
                offers = [offer for offer in offers if offer in meeting] or offers
        return offers

    def _instead(self, refusal: str, chosen: Options, gap: Gap, reopened: str | None = None) -> Answer:
        """Keeps as many of the choices as some variant in stock has, and asks for the rest."""
        kept: Options = {}
        for name, values in chosen.items():
            if any(offer.available for offer in self._having(kept | {name: values})):
                kept[name] = values
        buyable = [offer for offer in self._having(kept) if offer.available]
        left = options_of(buyable)
        failed = [name for name in left if name not in kept and (name in chosen or slot_of(name) == reopened)]
        varying = (
            name for name, values in options_of(self.offers).items() if len(kept.get(name, values)) > 1
        )
        unsettled = list(dict.fromkeys([*failed, *(name for name in varying if name in left)]))
        if not unsettled:
            return Answer(message=refusal, products=[self._card(buyable)], gap=gap)
        return self._asking(f"{refusal} ", buyable, unsettled).model_copy(update={"gap": gap})

    def _asking(self, lead: str, buyable: list[Variant], unsettled: list[str]) -> Answer:
        options = options_of(buyable)
        to_choose = {name: options[name] for name in unsettled if name in options}
        if not to_choose:
            return self._sold(buyable)
        name, values = next(iter(to_choose.items()))
        card = self._card(buyable).model_copy(update={"options": to_choose, "cart_url": None})
        varying = (name for name, values in options_of(self.offers).items() if len(values) > 1)
        settled = " / ".join(options[name][0] for name in varying if name in options.keys() - to_choose)
        only = "only " * (len(values) == 1)
        stocked = f"{f'In {settled}, it' if settled else 'It'} is in stock {only}in {listed(values)}."
        return Answer(message=lead + stocked, products=[card], question=option_question(name, values))

    def _sold(self, buyable: list[Variant]) -> Answer:
        offer, shop = buyable[0], self.search.catalog.shop
        card, link = self._card([offer]), cart_url(shop, self.product, offer)
        price = "" if card.price is None else f" at {format_money(card.price, card.currency)}"
        if link:
            where = "The link puts it in your basket."
        elif card.url:
            where = f"You can buy it at {card.url}"
        elif shop.contact:
            where = f"To order, contact the shop: {shop.contact}"
        else:
            where = "I can't take orders, so please buy it from the shop directly."
        return Answer(
            message=f"It is in stock{' in ' * bool(offer.options)}{variant_label(offer)}{price}. {where}",
            products=[card],
            purchase=Purchase(product_id=card.id, sku=offer.sku, variant_id=offer.id, cart_url=link),
        )

    def _card(self, offers: list[Variant]) -> ShownProduct:
        preferred = np.zeros(len(self.search.catalog.columns.offer_product), bool)
        preferred[self.first : self.first + len(self.offers)] = [offer in offers for offer in self.offers]
        return card_of(self.search, self.subject.number, preferred=preferred)
