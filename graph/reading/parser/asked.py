"""What every reading of a question needs: its pieces, and the products that it points at."""

from functools import cached_property

from graph.reading.parser.clauses import Clause, PhraseRole
from graph.reading.parser.cues import WORDS, pattern
from graph.reading.parser.message import Message, Piece
from graph.reading.parser.named_products import named_products
from graph.reading.parser.normal_form import BREAK
from graph.reading.parser.steering import pointing_act
from graph.reading.parser.topic import topic_of
from tools.language.words import singular

IT = pattern("it|its|they|theyre|this|that|these|those|them|(?:does|do|is|are|will|can) either")
_WITH_IT = pattern("(?:with|on|in|for|fit|fits) (?:it|this|that)(?= ,|$)")
DOES_IT = pattern("(?:does|will|before|until|is|can) it")
_IS_THIS = pattern("(?:is|will|would|does) this")
_IS_IT_NEEDED = pattern("(?:do|will|would) (?:i|we) need")
# After a product's name, these ask about it, though no question is put.
_A_FACT = pattern(
    "(?:weight(?: limit| capacity)?|dimensions|measurements|ingredients|warranty|battery life|specs|capacity"
    "|material|price|rating|width|height|depth|length|diameter|instructions|included|where"
    "|how {W}(?: {W})?)(?: please)? ,$"
)
_BESIDE_A_TERSE_QUESTION = frozenset({"word", "function", "value", "having", "owned", "denied", "also"})
_TERSE = 4
Ids = tuple[str, ...]


class Asked:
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

    def is_surely(self, *acts: str) -> bool:
        return self.message.is_surely(*acts) or any(clause.is_surely(*acts) for clause in self.questions)

    @property
    def offers_a_choice(self) -> bool:
        return "or" in map(self.message.at, self.message.everything) and len(self.ids) > 1

    @property
    def is_about_the_one(self) -> bool:
        is_of_it = self.is_surely("ask_product") or _IS_THIS.search(self.text)
        return len(self.focus) == 1 and bool(self.questions and is_of_it)

    @cached_property
    def asks_tersely(self) -> bool:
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
    def is_asked(self) -> bool:
        is_put = bool(self.questions) or "tell" in self.labels or self.asks_tersely
        return is_put or self.act in ("ask_product", "compare")

    @cached_property
    def act(self) -> str | None:
        """What the tagger is sure is done with the products pointed at."""
        return pointing_act(self.message) if "pointer" in self.labels else None

    @cached_property
    def ends_in_a_fact(self) -> bool:
        return self.labels <= {"word", "value", "function"} and any(self.message.find(_A_FACT))

    @cached_property
    def pointers(self) -> list[Piece]:
        """What points at products: by their place, or failing that by name."""
        pointed = [piece for piece in self.pieces if piece.label == "pointer"]
        may_name = self.is_asked or self.labels & {"compare", "buy"} or self.message.at(1) == "the"
        named = named_products(self.message, is_buying="buy" in self.labels)
        if (self.focus or self.page) and (_WITH_IT.search(self.text) or DOES_IT.match(self.text)):
            # In "does the case come with it?", the case is not what is asked about.
            is_in_view = len(self.focus) == 1
            named = (
                each for each in named if not is_in_view and self.message.is_capitalised(each.words.start)
            )
        no_names = {index for piece in self.pieces if self._is_a_condition(piece) for index in piece.words}
        no_names.update(index for words, _ in self.message.find(_A_FACT) for index in words)
        named = (each for each in named if not no_names.issuperset(each.words))
        return pointed or (list(named) if may_name or self.ends_in_a_fact else [])

    def _is_a_condition(self, piece: Piece) -> bool:
        """It names no product, though some title has its words."""
        if piece.want is None or piece.want.range:
            return piece.want is not None
        if piece.want.slot == "brand":
            lead = self.message.at(piece.words.start - 1)
            is_of_the_maker = lead in ("does", "do") and not (self.focus or self.page)
            return is_of_the_maker or (
                lead in ("from", "by") and not self.message.is_content(piece.words.stop)
            )
        return piece.want.slot in self.message.text(piece.words).split()[1:]  # "E14 fitting".

    @cached_property
    def ids(self) -> Ids:
        pointed = [each for piece in self.pointers for each in piece.product_ids]
        has_it_too = len(self.focus) == 1 and any(
            self.message.before(piece.words.start, 2) in ("it and", "that and", "this and")
            for piece in self.pointers
        )
        return tuple(dict.fromkeys([*self.focus * has_it_too, *pointed]))

    @property
    def topic(self) -> str:
        return topic_of(self.message, self.clauses, self.pointers)

    @cached_property
    def is_wished(self) -> bool:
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
            or _is_looked_for(message, words)
            or (
                message.before(words.start, 2) == ", which"
                and message.is_sold_as(words[-1])
                and not self.page
            )
            for words in asked
        )

    def names_a_kind(self) -> bool:
        """Whether it asks for a kind of product, and not only mentions one."""
        message, parts = self.message, WORDS["part"] | WORDS["fitting"]
        phrases = (phrase for clause in self.clauses for phrase in clause.phrases if phrase.plain)
        heads = (
            phrase.plain[-1] for phrase in phrases if phrase.role in (PhraseRole.REQUEST, PhraseRole.OPENING)
        )
        new = (head for head in heads if singular(message.spelt(head)) not in message.earlier_heads)
        return any(message.is_a_product(head) and message.at(head) not in parts for head in new)


def _is_looked_for(message: Message, words: range) -> bool:
    """As in "where are the kettles?"."""
    is_last = message.at(words.stop) == BREAK
    return is_last and message.is_sold(words[-1]) and message.before(words.start, 3).startswith("where are")
