"""Questions about a product, the page or the range; comparing, asking for advice, and buying."""

from functools import cached_property

from graph.commands import Advise, AskAbout, AskRange, Buy, Command, Compare
from graph.reading.parser.clauses import Clause, PhraseRole
from graph.reading.parser.cues import WORDS, pattern
from graph.reading.parser.message import Message, Piece
from graph.reading.parser.named_products import is_called_so, named_products
from graph.reading.parser.normal_form import BREAK
from graph.reading.parser.ranges import asks_what_a_kind_costs, range_asked
from graph.reading.parser.remarks import certain_topic
from graph.reading.parser.search_commands import read_search
from graph.reading.parser.steering import SORTS, is_against, only_points, pointing_act
from graph.reading.parser.topic import topic_of
from tools.attributes.shop_schema import PRICE
from tools.language.words import singular

_IT = pattern("it|its|they|theyre|this|that|these|those|them")
_THIS_ONE = pattern("(?:with|for|on|does|is|will|fit|fits) (?:this|it)|in (?:it|that)$")
_THIS = pattern(
    "(?<!like )(?<!than )this(?! (?:time|week|weekend|month|year|morning|evening|summer|winter) )"
)
_WITH_IT = pattern("(?:with|on|in|for|fit|fits) (?:it|this|that)(?= ,|$)")
_DOES_IT = pattern("(?:does|will|before|until|is|can) it")
_IS_THIS = pattern("(?:is|will|would|does) this")
_IS_IT_NEEDED = pattern("(?:do|will|would) (?:i|we) need")
_WHICH_OR_THAN = pattern("which|than")
_THEY = pattern("they|theyre|these|those|them")
_EACH_ONE = pattern(
    "(?:any|either|all|which|both|each)(?: ones?)? of (?:{SHOWN}|the two)"
    "|(?:are|do) (?:they|these|those) (?:all|both)|which ones|(?:are|do) any"
)
_OF_THE_RANGE = pattern("{W}s (?:that )?you (?:carry|stock|sell)")
_ASKS_FOR_OTHERS = pattern("is it possible|(?:is|are) there (?:an?|any|one)|anything|something")
_A_VARIETY = pattern("is there an?(?: {W}){1,2} (?:one|version|option)")
_ASKS_OF_A_PART = pattern("(?:is|are|does|do|will) the|is there an?")
_COMPARATIVE = pattern(
    r"{W}(?:er|est)|better|best|more|less|most|least|pick|choose|recommend|go (?:for|with)|should i|saves?"
)
# After a product's name, these ask about it, though no question is put.
_A_FACT = pattern(
    "(?:weight(?: limit| capacity)?|dimensions|measurements|ingredients|warranty|battery life|specs|capacity"
    "|material|price|rating|width|height|depth|length|diameter|instructions|included|where"
    "|how {W}(?: {W})?)(?: please)? ,$"
)
_HOW_TO_BUY = pattern("(?:how|where) (?:do|can) i (?:buy|order|purchase)")
_WISHES_TO_BUY = pattern("(?:id like to|i would like to|i want to|can i|could i) (?:buy|order|purchase)")
_STEERING = {
    "similar", "cheaper", "dearer", "more", "dislike", "back", "undo", "start_with", "start_over",
    "complaint", "help", "other", "give_up",
}  # fmt: skip
_OF_A_LISTING = frozenset({"picture", "pic", "photo", "image", "link", "review"})
_BESIDE_A_TERSE_QUESTION = frozenset({"word", "function", "value", "having", "owned", "denied", "also"})
_TERSE = 4
_SURE_OF_ADVICE = 0.85
_MOST_COMPARED = 5

Ids = tuple[str, ...]


def read_question(message: Message, clauses: list[Clause]) -> list[Command]:
    """Empty if the message is none of these."""
    asked = _Asked(message, clauses)
    if asked.is_steering or asked.is_an_answer or asked.is_a_remark:
        return []
    readings = (
        asked.about_the_range,
        asked.to_choose,
        asked.to_buy,
        asked.to_see_a_listing,
        asked.about_products,
    )
    return next(filter(None, (reading() for reading in readings)), [])


def _turns_one_down(clause: Clause) -> bool:
    if not clause.has("pointer") or clause.is_question or (clause.has("buy") and not clause.is_negative):
        return False
    act = pointing_act(clause.message)
    return not only_points(clause) and (act == "reject" or (is_against(clause) and act in (None, "buy")))


class _Asked:
    def __init__(self, message: Message, clauses: list[Clause]) -> None:
        self.message, self.clauses = message, clauses
        self.pieces = [piece for clause in clauses for piece in clause.pieces]
        self.labels = {piece.label for piece in self.pieces}
        self.questions = [clause for clause in clauses if clause.is_question]
        self.text = " , ".join(message.text(clause.words) for clause in self.questions or clauses)
        self.whole = (0, len(message.written))
        self.focus = tuple(product.id for product in message.dialogue.focus())
        # After a question about the range of another kind, "they" are no longer the products on show.
        is_another_kind = (
            message.dialogue.kinds and message.dialogue.search_start == message.dialogue.turn - 1
        )
        is_stale = is_another_kind and not message.dialogue.replies()[-1].products
        listed = [] if is_stale else message.dialogue.latest_list()
        self.page = tuple(product.id for product in [each for each in listed if each.meets_all] or listed)

    def _is_surely(self, *acts: str) -> bool:
        return self.message.is_surely(*acts) or any(clause.is_surely(*acts) for clause in self.questions)

    @property
    def is_steering(self) -> bool:
        asks_to_choose = self.questions and (
            self.labels & {"advice", "compare", "range", "price_range"} or self._offers_a_choice
        )
        is_of_it = "tell" in self.labels or bool(self.focus and self.questions and _DOES_IT.search(self.text))
        asks_to_choose = asks_to_choose or self._is_surely_choosing
        steers = (
            self.labels & (_STEERING - {"back"} if is_of_it else _STEERING)
            and not asks_to_choose
            and not self._is_about_the_one
        )
        asks_for_their_other = "same_maker" in self.labels and self._names_a_kind()
        ends_by_lifting = bool(self.clauses) and self.clauses[-1].lifts_a_wish
        return bool(steers or asks_for_their_other or ends_by_lifting) or any(
            map(_turns_one_down, self.clauses)
        )

    @property
    def _is_surely_choosing(self) -> bool:
        """The classifier knows it for what it is, whatever cue it happens to hold."""
        if not self.labels.isdisjoint({"similar", "dislike", "cheaper", "dearer"}):
            return False
        is_of_some = self._act in ("buy", "compare") and self.message.is_surely(self._act)
        return is_of_some or self.message.acts.get("advice", 0) >= _SURE_OF_ADVICE

    @property
    def is_a_remark(self) -> bool:
        """The "it" of "will it get here by Friday?" is no product."""
        return len(self.focus) != 1 and "pointer" not in self.labels and bool(certain_topic(self.message))

    @property
    def is_an_answer(self) -> bool:
        """One guess was shown with a question, and this is the reply to that."""
        has_a_mark = "?" in self.message.written and self.labels.isdisjoint({"change", "give_up", "replace"})
        is_pending = len(self.focus) == 1 and self.message.question is not None
        return is_pending and not (
            has_a_mark or self.labels & {"pointer", "tell", "buy"} or self._is_about_the_one
        )

    @property
    def _offers_a_choice(self) -> bool:
        return "or" in map(self.message.at, self.message.everything) and len(self.ids) > 1

    @property
    def _is_about_the_one(self) -> bool:
        is_of_it = self._is_surely("ask_product") or _IS_THIS.search(self.text)
        return len(self.focus) == 1 and bool(self.questions and is_of_it)

    @cached_property
    def _asks_tersely(self) -> bool:
        """As "cord length" does of the one on show, and "matte or gloss" with no search to narrow."""
        message = self.message
        has_a_budget = any(piece.want and piece.want.budget for piece in self.pieces)
        is_in_view = len(self.focus) == 1 and message.question is None
        if not is_in_view or has_a_budget or not self.labels <= _BESIDE_A_TERSE_QUESTION:
            return False
        said = [index for index in message.everything if message.is_content(index)]
        if message.dialogue.wishes:
            return "value" not in self.labels and len(said) <= _TERSE and any(message.find(_A_FACT))
        names_a_kind = bool(said) and message.is_sold_as(said[-1]) and "or" not in self.text.split()
        is_a_search = names_a_kind and all(clause.is_bare for clause in self.clauses)
        return not is_a_search and message.is_surely("refine", "ask_product", "compare")

    @cached_property
    def _is_asked(self) -> bool:
        is_put = bool(self.questions) or "tell" in self.labels or self._asks_tersely
        return is_put or self._act in ("ask_product", "compare")

    @cached_property
    def _act(self) -> str | None:
        """What the classifier is sure is done with the products pointed at."""
        return pointing_act(self.message) if "pointer" in self.labels else None

    @cached_property
    def _ends_in_a_fact(self) -> bool:
        return self.labels <= {"word", "value", "function"} and any(self.message.find(_A_FACT))

    @cached_property
    def pointers(self) -> list[Piece]:
        """What points at products: by their place, or failing that by name."""
        pointed = [piece for piece in self.pieces if piece.label == "pointer"]
        may_name = self._is_asked or self.labels & {"compare", "buy"} or self.message.at(1) == "the"
        named = named_products(self.message, is_buying="buy" in self.labels)
        if (self.focus or self.page) and _WITH_IT.search(self.text):
            # In "does the case come with it?", the case is not what is asked about.
            is_in_view = len(self.focus) == 1
            named = (
                each for each in named if not is_in_view and self.message.is_capitalised(each.words.start)
            )
        no_names = {index for piece in self.pieces if self._is_a_condition(piece) for index in piece.words}
        no_names.update(index for words, _ in self.message.find(_A_FACT) for index in words)
        named = (each for each in named if not no_names.issuperset(each.words))
        return pointed or (list(named) if may_name or self._ends_in_a_fact else [])

    def _is_a_condition(self, piece: Piece) -> bool:
        """It names no product, though some title has its words."""
        if piece.want is None or piece.want.range:
            return piece.want is not None
        if piece.want.slot == "brand":
            return self.message.at(piece.words.start - 1) in ("does", "do") and not (self.focus or self.page)
        return piece.want.slot in self.message.text(piece.words).split()[1:]  # "E14 fitting".

    @cached_property
    def ids(self) -> Ids:
        return tuple(dict.fromkeys(each for piece in self.pointers for each in piece.product_ids))

    @property
    def topic(self) -> str:
        return topic_of(self.message, self.clauses, self.pointers)

    def about_the_range(self) -> list[Command]:
        slot = range_asked(self.message, self.clauses)
        is_of_a_kind = not (self.focus or _IT.search(self.text))
        if not slot and is_of_a_kind and asks_what_a_kind_costs(self.message, self.clauses):
            slot = PRICE
        is_a_sort = self.labels.intersection(SORTS) and not self.labels & {"range", "price_range"}
        if slot is None or is_a_sort or "service" in self.labels or self._is_about_one_product():
            return []
        return [*read_search(self.message, self.clauses, for_range=True), AskRange(slot=slot)]

    def _is_about_one_product(self) -> bool:
        if _OF_THE_RANGE.search(self.text) and "pointer" not in self.labels:
            return False
        if len(self.ids) == 1 and not self.message.dialogue.lists() and not self._is_surely("ask_product"):
            # Where each colour is a listing of its own, the name stands for them all.
            product = self.message.catalog.product(self.ids[0])
            return bool(product and product.variants)
        is_of_the_shop = pattern("you|your|there").search(self.text) and not _IT.search(self.text)
        is_of_the_page = self.page and pattern("it|this").search(self.text)
        return bool(self.pointers or is_of_the_page or (len(self.focus) == 1 and not is_of_the_shop))

    def to_choose(self) -> list[Command]:
        if self.ids:
            among = self.ids if len(self.ids) > 1 else tuple(dict.fromkeys((*self.focus, *self.ids)))
        else:
            among = self.focus if len(self.focus) > 1 else self.page
        if len(among) > 1 and self._wants_a_pick():
            return [Advise(product_ids=among, topic=self.topic, span=self.whole)]
        has_several = len(self.ids) > 1 or (self.page and len(self.focus) != 1)
        is_comparing = "compare" in self.labels or (len(self.ids) > 1 and self._act == "compare")
        if is_comparing and (has_several or (self.pointers and not self.questions)):
            compared = (among if self.ids else ()) if self.pointers else among[:_MOST_COMPARED]
            return [Compare(product_ids=compared, span=self.whole)]
        return []

    def _wants_a_pick(self) -> bool:
        if not self.ids and (self._names_a_kind() or self.labels.intersection(SORTS)):
            return False
        offers_a_choice = "advice" in self.labels or self._offers_a_choice
        offers_a_choice = offers_a_choice or (
            len(self.ids) > 1 and bool(self.questions) and bool(_WHICH_OR_THAN.search(self.text))
        )
        if offers_a_choice and _COMPARATIVE.search(self.text):
            return True
        is_open = "compare" not in self.labels and not self._names_a_kind()
        is_asked = bool(self.questions) or not any(piece.want for piece in self.pieces)
        return self._is_surely("advice") and is_open and is_asked

    def to_buy(self) -> list[Command]:
        if _WISHES_TO_BUY.search(self.text) and (pointing := self._beyond_doubt()):
            ids = tuple(dict.fromkeys(each for piece in pointing for each in piece.product_ids))
            return [
                Buy(product_ids=ids, topic=topic_of(self.message, self.clauses, pointing), span=self.whole)
            ]
        statements = [clause for clause in self.clauses if self.pointers and not clause.is_question]
        is_buying = "buy" in self.labels or self._act == "buy" or any(c.is_surely("buy") for c in statements)
        is_only_guessed = "buy" not in self.labels and self._is_surely("ask_product")
        is_unsure = self.questions and (not self.pointers or is_only_guessed or "should" in self.text.split())
        is_unsure = is_unsure and not _HOW_TO_BUY.search(self.text)
        opens_with_an_aspect = self.message.at(1) in WORDS["aspect"]  # "Sizes for the second".
        is_unsure = is_unsure or ("buy" not in self.labels and opens_with_an_aspect)
        is_understood = len(self.focus) == 1 and self.labels <= {"buy", "function", "thanks"}
        is_by_pronoun = (_IT.search(self.text) or is_understood) and not self._names_a_kind()
        named = self.ids or (self.focus or self.page[:1] if is_by_pronoun else ())
        is_bought = is_buying and not is_unsure and named
        return [Buy(product_ids=named, topic=self.topic, span=self.whole)] if is_bought else []

    def _beyond_doubt(self) -> list[Piece]:
        """ "I want to buy the warm coat" is a search, so only a place on the list or a title will do."""
        if "pointer" in self.labels:
            return [] if self._names_a_kind() or not self.ids else self.pointers
        named = named_products(self.message, is_buying=True)
        return [piece for piece in named if is_called_so(self.message, piece)]

    def to_see_a_listing(self) -> list[Command]:
        """A picture, a link and reviews are parts of a listing, unless the shop sells such things."""
        message = self.message
        said = [index for piece in self.pieces if piece.label in ("word", "value") for index in piece.words]
        noun = singular(message.at(said[0])) if len(said) == 1 else ""
        ids = self.ids or self.focus or self.page[:1]
        if (
            noun not in _OF_A_LISTING
            or message.is_sold(said[0])
            or not ids
            or self.labels.intersection(SORTS)
        ):
            return []
        return [AskAbout(product_ids=ids, topic=self.topic if noun == "review" else "", span=self.whole)]

    def about_products(self) -> list[Command]:
        if "pointer" in self.labels:
            is_an_aside = any(clause.has("value") and not clause.has("pointer") for clause in self.clauses)
            ids = self.ids if self._is_asked or not (self._is_wished or is_an_aside) else None
        elif self._speaks_of_the_one or (self._asks_tersely and set(self.ids) <= set(self.focus)):
            ids = self.focus
        else:
            ids = self._named_subjects() if self.pointers else self._subjects_in_view()
        return [] if ids is None else [AskAbout(product_ids=ids, topic=self.topic, span=self.whole)]

    @property
    def _speaks_of_the_one(self) -> bool:
        """As a question with "this" does, though it names other things too."""
        is_the_only_one = len(self.focus) == 1 and set(self.ids) <= set(self.focus)
        is_open = self.labels.isdisjoint({"service", "moving_on", "indifferent", *SORTS})
        return is_the_only_one and is_open and bool(self.questions) and any(self.message.find(_THIS))

    def _named_subjects(self) -> Ids | None:
        """None, here and below, if the message is not about any product."""
        pointing = {index for piece in self.pointers for index in piece.words}
        rest = [index for index in self.message.everything if index not in pointing]
        shown = {product.id for listed in self.message.dialogue.lists() for product in listed}
        only_names_it = shown >= set(self.ids) and not any(map(self.message.is_content, rest))
        asks = self._is_asked and not self._is_wished and not self.labels.intersection(SORTS)
        asks = asks and not any(
            piece.want and piece.want.budget and piece.want.budget.high for piece in self.pieces
        )
        asks_tersely = self._ends_in_a_fact and self.message.everything[-2] not in pointing
        return self.ids if asks or asks_tersely or only_names_it else None

    def _subjects_in_view(self) -> Ids | None:
        if not self._is_asked or not (self.focus or self.page) or self.labels & {"indifferent", *SORTS}:
            return None
        has_one = len(self.focus) == 1
        if not has_one and self._only_limits() and any(p.want and p.want.budget for p in self.pieces):
            return None  # "Can we keep it under $30?"
        if "moving_on" in self.labels and (not has_one or self._names_a_kind() or "value" in self.labels):
            return None
        if _EACH_ONE.search(self.text) or ("advice" in self.labels and not has_one):
            return None if self._only_limits() else self.page
        if "service" in self.labels and not self._is_about_the_one:
            return None
        return self._the_one_in_focus() if has_one else self._those_listed()

    def _the_one_in_focus(self) -> Ids | None:
        has_pronoun = bool(_IT.search(self.text))
        may_search = self._is_for_others or all(clause.is_bare for clause in self.clauses)
        is_a_search = may_search and (self._names_a_kind() or self._only_limits())
        is_of_it = self._is_classified and (has_pronoun or not self._is_for_others)
        if is_a_search and not (_THIS_ONE.search(self.text) or is_of_it):
            return None
        is_of_the_shop = self._is_surely("ask_shop", "chat") and not (has_pronoun or self._is_in_its_words())
        return None if is_of_the_shop else self.focus

    def _is_in_its_words(self) -> bool:
        """Whether the listing in focus has every word of a terse question, such as "charging time?"."""
        message, catalog = self.message, self.message.catalog
        said = [message.spelt(index) for index in message.everything if message.is_content(index)]
        number, is_terse = catalog.number_of(self.focus[0]), all(clause.is_bare for clause in self.clauses)
        return is_terse and bool(said) and all(number in catalog.fulltext.holding(word) for word in said)

    def _those_listed(self) -> Ids | None:
        openers = {self.message.at(clause.words.start) for clause in self.questions}
        opens_as_one = openers & {"is", "are", "does", "do", "will", "how", "what", "whats", "can"}
        has_pronoun = _IT.search(self.text)
        is_about_them = opens_as_one and (has_pronoun or _ASKS_OF_A_PART.search(self.text))
        is_a_search = self._is_for_others or (self._only_limits() and not has_pronoun)
        is_a_search = is_a_search or bool(_A_VARIETY.search(self.text))
        asks_for_a_fact = self._is_classified or self._ends_in_a_fact or "tell" in self.labels
        if is_a_search or not (is_about_them or asks_for_a_fact):
            return None
        return self.focus or (self.page if _THEY.search(self.text) else self.page[:1])

    @property
    def _is_classified(self) -> bool:
        return self._is_surely("ask_product", "ask_page", "advice")

    @property
    def _is_for_others(self) -> bool:
        has_a_wish = self._names_a_kind() or self.labels & {"value", "on_sale"}
        return self._is_wished or bool(_ASKS_FOR_OTHERS.search(self.text) and has_a_wish)

    @cached_property
    def _is_wished(self) -> bool:
        """Whether it asks to be shown something. "Are there" and "what is" may as well ask for a fact."""
        message, clauses = self.message, self.questions or self.clauses
        if self.clauses and message.after(self.clauses[-1].words.start, 2) == "show me":
            return "pointer" not in self.labels
        cues = (piece for clause in clauses for piece in clause.pieces if piece.label == "request")
        cues = (cue for cue in cues if message.at(cue.words.start - 1) not in ("do", "will"))  # "Do I need".
        openers = {message.at(cue.words.start) for cue in cues}
        asked = (
            each.words
            for clause in clauses
            for each in clause.phrases
            if each.role is PhraseRole.REQUEST
            and not (len(self.focus) == 1 and _IS_IT_NEEDED.search(self.text))
        )
        return bool(openers - {"what", "whats", "which", "is", "are", "where"}) or any(
            (message.is_a_product(words[-1]) and message.at(words.start - 1) in ("a", "an", "any", "some"))
            or (_is_looked_for(message, words))
            or (
                message.before(words.start, 2) == ", which"
                and message.is_sold_as(words[-1])
                and not self.page
            )
            for words in asked
        )

    def _names_a_kind(self) -> bool:
        """Whether it asks for a kind of product, and not only mentions one."""
        message, parts = self.message, WORDS["part"] | WORDS["fitting"]
        phrases = (phrase for clause in self.clauses for phrase in clause.phrases if phrase.plain)
        heads = (
            phrase.plain[-1] for phrase in phrases if phrase.role in (PhraseRole.REQUEST, PhraseRole.OPENING)
        )
        new = (head for head in heads if singular(message.spelt(head)) not in message.earlier_heads)
        return any(message.is_a_product(head) and message.at(head) not in parts for head in new)

    def _only_limits(self) -> bool:
        """Such as "are any of them reduced?", which the list itself answers best."""
        pieces = (piece for clause in self.questions for piece in clause.pieces)
        telling = [piece for piece in pieces if piece.label in ("word", "value", "on_sale", "in_stock")]
        # In "I like Nike, got any of those?", the question's subject comes before it.
        telling = telling or [piece for piece in self.pieces if piece.want and _EACH_ONE.search(self.text)]
        return bool(telling) and all(map(_is_a_limit, telling))


def _is_looked_for(message: Message, words: range) -> bool:
    """As in "where are the kettles?"."""
    is_last = message.at(words.stop) == BREAK
    return is_last and message.is_sold(words[-1]) and message.before(words.start, 3).startswith("where are")


def _is_a_limit(piece: Piece) -> bool:
    if piece.want is None:
        return piece.label != "word"
    return piece.want.range is not None or piece.want.slot in ("color", "size", "brand", "gender")
