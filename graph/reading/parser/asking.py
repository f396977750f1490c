"""Questions about a product, the page or the range; comparing, asking for advice, and buying."""

from graph.commands import Advise, AskAbout, AskRange, Buy, Command, Compare
from graph.reading.parser.clauses import Clause, Role
from graph.reading.parser.cues import WORDS, pattern
from graph.reading.parser.message import Message, Piece
from graph.reading.parser.naming import named_products
from graph.reading.parser.pointers import pointers
from graph.reading.parser.searching import read_search
from graph.reading.parser.steering import SORTS
from tools.attributes.schema import PRICE
from tools.language.words import singular

_IT = pattern("it|its|they|theyre|this|that|these|those|them")
_EACH_ONE = pattern(
    "(?:any|either|all|which|both|each)(?: ones?)? of (?:{SHOWN}|the two)|(?:are|do) (?:they|these|those) (?:all|both)|which ones"
)
_ASKS_FOR_OTHERS = pattern(
    "is it possible|(?:is|are) there (?:an?|any|one|something|anything)|anything|something"
)
_COMPARATIVE = pattern(
    r"{W}(?:er|est)|better|best|more|less|most|least|pick|choose|recommend|go (?:for|with)|should i"
)
_GOING_ON = pattern("(?:ok )?(?:and|(?:and )?(?:what|how) about)(?: for)?")
_MOST_REPEATS = 10
_PRICES = pattern("how much|costs?|prices?|go for")
_STEERING = (
    "similar",
    "cheaper",
    "dearer",
    "more",
    "dislike",
    "back",
    "undo",
    "start_with",
    "start_over",
    "complaint",
    "help",
    "other",
)
_RANGE_SLOTS = dict.fromkeys(("make", "maker", "designer", "manufacturer", "label"), "brand") | {
    "length": "size",
    "kind": "category",
    "type": "category",
    "sort": "category",
    "flavour": "flavor",
}
_QUESTION_ACTS = ("ask_product", "ask_page", "advice")


def read_question(message: Message, clauses: list[Clause]) -> list[Command]:
    """Empty if the message is none of these."""
    labels = {piece.label for clause in clauses for piece in clause.pieces}
    questions = [clause for clause in clauses if clause.is_question]
    pointed = [piece for clause in clauses for piece in clause.pieces if piece.label == "pointer"]
    is_steering = bool(labels.intersection(_STEERING)) and not (questions and labels & {"advice", "compare"})
    is_about_the_one = len(message.dialogue.focus()) == 1 and any(
        c.is_surely("ask_product") for c in questions
    )
    if (is_steering and not is_about_the_one) or _turns_one_down(clauses):
        return []
    may_name = questions or labels & {"compare", "buy", "tell"} or message.at(1) == "the"
    named = list(named_products(message)) if may_name and not pointed else []
    ids = tuple(dict.fromkeys(each for piece in (*pointed, *named) for each in piece.product_ids))
    asked = _Asked(message, clauses, questions, labels, [*pointed, *named], ids)
    return asked.about_the_range() or asked.to_choose() or asked.about_products()


def _turns_one_down(clauses: list[Clause]) -> bool:
    against = ("refuse", "refused", "drop", "owned", "give_up")
    return any(
        c.has("pointer") and not c.is_question and (c.has(*against) or c.is_negative or c.is_surely("reject"))
        for c in clauses
    )


def _question_repeated(message: Message, pointing: set[int]) -> str:
    """In "and the third?", the question is the one before."""
    if pointing and _GOING_ON.fullmatch(
        " ".join(message.at(i) for i in message.everything[1:-1] if i not in pointing)
    ):
        for exchange in reversed(message.dialogue.exchanges[-_MOST_REPEATS:]):
            if not exchange.reply or exchange.reply.kind != "answer":
                break
            earlier = Message(exchange.message, message.dialogue, message.catalog, None)
            pointed = {index for piece in pointers(earlier) for index in piece.words}
            rest = " ".join(earlier.at(i) for i in earlier.everything[1:-1] if i not in pointed)
            if not _GOING_ON.fullmatch(rest):
                return rest
    return ""


class _Asked:
    def __init__(
        self,
        message: Message,
        clauses: list[Clause],
        questions: list[Clause],
        labels: set[str],
        pointers: list[Piece],
        ids: tuple[str, ...],
    ) -> None:
        self.message, self.clauses, self.questions = message, clauses, questions
        self.labels, self.pointers, self.ids = labels, pointers, ids
        self.whole = (0, len(message.written))
        self.focus = tuple(product.id for product in message.dialogue.focus())
        listed = message.dialogue.latest_list()
        self.page = tuple(product.id for product in listed if product.meets_all) or tuple(
            product.id for product in listed
        )
        self.text = " , ".join(message.text(clause.words) for clause in questions or clauses)

    @property
    def topic(self) -> str:
        """The question, less the words that point at its products."""
        pointing = {index for piece in self.pointers for index in piece.words}
        if repeated := _question_repeated(self.message, pointing):
            return repeated
        said = self.message.written
        kept = self.questions or self.clauses
        # "I have a 2005 Silverado. Will it fit?" needs its first sentence.
        if (
            sum(self.message.is_content(i) and i not in pointing for clause in kept for i in clause.words) < 2
            and not self.pointers
        ):
            kept = self.clauses
        for index in pointing:
            start, end = self.message.span(range(index, index + 1))
            said = said[:start] + " " * (end - start) + said[end:]
        return " ".join(", ".join(said[slice(*self.message.span(clause.words))] for clause in kept).split())

    def about_the_range(self) -> list[Command]:
        message = self.message
        cue = next((p for c in self.clauses for p in c.pieces if p.label in ("range", "price_range")), None)
        is_a_sort = (
            cue is not None
            and cue.label == "price_range"
            and " to " in message.text(cue.words)
            and not (self.questions and _PRICES.search(self.text))
        )
        if cue is None or is_a_sort or self.labels & {"service"}:
            return []
        nouns = (singular(message.at(index)) for index in range(cue.words.stop - 1, cue.words.stop + 3))
        known = (
            message.catalog.attributes.schema.attributes.keys() | _RANGE_SLOTS.keys() | {"flavor", "categor"}
        )
        noun = next((noun for noun in nouns if noun in known and noun not in ("price", "much")), "category")
        slot = PRICE if cue.label == "price_range" else _RANGE_SLOTS.get(noun, noun)
        is_of_the_shop = bool(pattern("you|your|there").search(self.text)) and not _IT.search(self.text)
        is_of_one = (
            self.pointers
            or (len(self.focus) == 1 and not is_of_the_shop)
            or (self.page and pattern("it|this").search(self.text))
        )
        is_a_family = (
            len(self.pointers) == 1
            and not message.dialogue.lists()
            and not message.catalog.product(self.ids[0]).variants
            if self.ids
            else False
        )  # type: ignore[union-attr]
        if is_of_one and not is_a_family:
            return []
        return [*read_search(message, self.clauses, for_range=True), AskRange(slot=slot)]

    def to_choose(self) -> list[Command]:
        among = (
            self.ids
            if len(self.ids) > 1
            else (*self.focus, *self.ids)
            if self.ids
            else self.focus
            if len(self.focus) > 1
            else self.page
        )
        among = tuple(dict.fromkeys(among))
        is_sorting = bool(self.labels.intersection(SORTS)) and not self.ids
        wants_a_pick = (
            "advice" in self.labels or (len(self.ids) > 1 and "or" in self.text.split())
        ) and _COMPARATIVE.search(self.text)
        wants_a_pick = wants_a_pick or (
            any(c.is_surely("advice") for c in self.questions)
            and "compare" not in self.labels
            and not self._names_a_kind()
        )
        if wants_a_pick and len(among) > 1 and not is_sorting and not (self._names_a_kind() and not self.ids):
            return [Advise(product_ids=among, topic=self.topic, span=self.whole)]
        if "compare" in self.labels and (
            len(self.ids) > 1
            or (self.page and len(self.focus) != 1)
            or (self.pointers and not self.questions)
        ):
            pointed = self.ids if len(self.ids) > 1 or not self.focus else among
            return [Compare(product_ids=pointed if self.pointers else among[:5], span=self.whole)]
        is_buying = "buy" in self.labels or any(
            c.is_surely("buy") and not c.is_question for c in self.clauses if self.pointers
        )
        if (
            is_buying
            and not any(
                clause.has("buy") and pattern("should").search(self.text) for clause in self.questions
            )
            and not (self.questions and not self.pointers)
        ):
            named = self.ids or (
                self.focus or self.page[:1] if _IT.search(self.text) and not self._names_a_kind() else ()
            )
            return [Buy(product_ids=named, topic=self.topic, span=self.whole)] if named else []
        return []

    def about_products(self) -> list[Command]:
        ids = self._subjects()
        return [] if ids is None else [AskAbout(product_ids=ids, topic=self.topic, span=self.whole)]

    def _subjects(self) -> tuple[str, ...] | None:
        """None if the message is not about any product."""
        is_asked = bool(self.questions) or "tell" in self.labels
        is_wished = self._is_wished()
        pointed = any(piece.label == "pointer" for clause in self.clauses for piece in clause.pieces)
        if pointed:
            is_an_aside = not is_asked and any(c.has("value") and not c.has("pointer") for c in self.clauses)
            return self.ids if (is_asked or not is_wished) and not is_an_aside else None
        if self.pointers:
            says_more = any(
                self.message.is_content(i) and all(i not in p.words for p in self.pointers)
                for i in self.message.everything
            )
            is_shown = {product.id for listed in self.message.dialogue.lists() for product in listed} >= set(
                self.ids
            )
            return (
                self.ids
                if (is_asked and not is_wished and not self.labels.intersection(SORTS))
                or (is_shown and not says_more)
                else None
            )
        if not is_asked or not (self.focus or self.page) or self.labels & {"indifferent", *SORTS}:
            return None
        if "moving_on" in self.labels and (
            len(self.focus) != 1 or self._names_a_kind() or "value" in self.labels
        ):
            return None
        if _EACH_ONE.search(self.text) or ("advice" in self.labels and len(self.focus) != 1):
            return None if self._only_limits() else self.page
        if "service" in self.labels and not (
            len(self.focus) == 1 and any(c.is_surely("ask_product") for c in self.questions)
        ):
            return None
        return self._unnamed_subject(is_wished)

    def _is_wished(self) -> bool:
        """Whether it asks to be shown something. "Are there" and "what is" may as well ask for a fact."""
        message, clauses = self.message, self.questions or self.clauses
        openers = {
            message.at(piece.words.start)
            for clause in clauses
            for piece in clause.pieces
            if piece.label == "request"
        }
        is_for_a_thing = any(
            p.role is Role.REQUEST
            and message.is_a_product(p.words[-1])
            and message.at(p.words.start - 1) in ("a", "an", "any", "some")
            for c in clauses
            for p in c.phrases
        )
        return bool(openers - {"what", "whats", "which", "is", "are", "where"}) or is_for_a_thing

    def _unnamed_subject(self, is_wished: bool) -> tuple[str, ...] | None:
        is_classified = any(clause.is_surely(*_QUESTION_ACTS) for clause in self.questions)
        is_for_others = is_wished or (
            bool(_ASKS_FOR_OTHERS.search(self.text))
            and (self._names_a_kind() or "value" in self.labels or "on_sale" in self.labels)
        )
        if len(self.focus) == 1:
            is_a_search = (is_for_others and (self._names_a_kind() or self._only_limits())) or (
                all(c.is_bare for c in self.clauses) and (self._only_limits() or self._names_a_kind())
            )
            is_off_topic = any(
                clause.is_surely("ask_shop", "chat") for clause in self.questions
            ) and not _IT.search(self.text)
            return (
                None
                if (is_a_search and not (is_classified and _IT.search(self.text))) or is_off_topic
                else self.focus
            )
        opens_as_one = any(
            self.message.at(c.words.start)
            in ("is", "are", "does", "do", "will", "how", "what", "whats", "can")
            for c in self.questions
        )
        is_about_them = opens_as_one and (
            _IT.search(self.text) or pattern("(?:is|are|does|do|will) the|is there an?").search(self.text)
        )
        if (
            is_for_others
            or (self._only_limits() and not _IT.search(self.text))
            or not (is_about_them or is_classified or "tell" in self.labels)
        ):
            return None
        is_plural = bool(pattern("they|theyre|these|those|them").search(self.text))
        return self.focus or (self.page if is_plural else self.page[:1])

    def _names_a_kind(self) -> bool:
        """Whether it asks for a kind of product, and not only mentions one."""
        phrases = (
            phrase
            for clause in self.clauses
            for phrase in clause.phrases
            if phrase.role in (Role.REQUEST, Role.OPENING)
        )
        heads = (phrase.plain[-1] for phrase in phrases if phrase.plain)
        fittings = WORDS["part"] | WORDS["fitting"]
        return any(
            self.message.is_a_product(i)
            and self.message.at(i) not in fittings
            and singular(self.message.spelt(i)) not in self.message.earlier_heads
            for i in heads
        )

    def _only_limits(self) -> bool:
        """Such as "are any of them reduced?", which the list itself answers best."""
        pieces = [piece for clause in self.questions for piece in clause.pieces]
        limits = [
            p
            for p in pieces
            if p.label in ("on_sale", "in_stock")
            or (p.want and (p.want.range or p.want.slot in ("color", "size", "brand", "gender")))
        ]
        return bool(limits) and not any(
            piece.label == "word" or (piece.want and piece not in limits) for piece in pieces
        )
