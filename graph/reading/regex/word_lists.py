"""Classes of words that decide how a sentence is read. None of them names a shop's products."""

from functools import cache

from graph.reading.regex.cues import phrase_set, word_set
from tools.language import tables
from tools.language.lexicon import FILLER
from tools.language.words import stem

POSSESSIVES = word_set("my his her our their your")
PARTICLES = word_set("up down off out")
_PREPOSITIONS = word_set(
    "after before under over around without near behind below above between through across against inside "
    "outside underneath beneath within along except plus versus vs made"
)
_VERBS = word_set(
    "keep keeps kept fits stays stay lasts feels feel works hurt hurts ache aches freeze freezes broke "
    "broken died starts takes holds lets covers show shows runs cost costs costing priced containing "
    "featuring including included wear wears wearing wore put carry lost says told took mustnt"
)

# What is named after the product is usually a piece or an aspect of it, not another product.
FITTINGS = word_set(
    "lace laces lining liner button buttons zip zips zipper zippers buckle buckles clasp strap straps handle "
    "handles pocket pockets hood collar cuff cuffs sleeve sleeves waistband brim logo tag tags bow ruffles "
    "fringe tassels lid cord padding cushioning drawstring insole insoles"
)
PARTS = FITTINGS | word_set(
    "sole soles outsole heel toe toes linings trim trims piping stitching closure fastening hem waist neck "
    "neckline leg legs band frame frames lens lenses face dial label print prints pattern patterns stripe "
    "stripes dots flowers accents detail details detailing hardware lettering writing text stone stones "
    "bottom front back side sides inside outside interior exterior upper uppers edge edges tip tips base "
    "cable plug port ports screen keys lights battery batteries panel panels patch patches bit bits part "
    "parts chain links filling shell cloth casing housing"
)
ASPECTS = word_set(
    "fit cut shape style design finish feel vibe theme color colors shade tone size sizes length width "
    "height weight material materials fabric blend texture quality brand brands price budget support grip "
    "stretch room space comfort warmth coverage protection version model type pack multipack set pair range "
    "deal bargain discount inch inches"
)
BODY = word_set(
    "head hair ear ears eye eyes skin hand hands finger fingers wrist wrists arm arms foot feet ankle ankles "
    "knee knees thigh thighs calf calves hips chest shoulder shoulders belly tummy arches"
)
# Heads that leave open what kind of thing is wanted.
VAGUE_NOUNS = word_set(
    "one ones gift gifts present presents pressie treat surprise outfit outfits clothes clothing apparel "
    "wear gear kit equipment essentials supplies accessories accessory gadget gadgets device gizmo thingy "
    "advice inspiration assistance way solution change break trip job weather rain snow sun day days night "
    "nights morning evening weekend week month year time season spring fall occasion event friend friends "
    "family people person home house few couple rest choice choices selection results page list alternative "
    "alternatives info information question stock sale chance bundle layer"
)

# Qualities that listings state and that deserve a place among the understood wishes.
FEATURES = phrase_set(
    "waterproof, water resistant, water repellent, windproof, breathable, lightweight, insulated, lined, "
    "padded, packable, foldable, collapsible, portable, adjustable, reversible, stretchy, seamless, "
    "washable, machine washable, dishwasher safe, microwave safe, quick dry, quick drying, moisture wicking, "
    "non slip, anti slip, slip resistant, non stick, non iron, no iron, no show, wrinkle free, arch support, "
    "cushioned, polarized, polarised, reflective, hypoallergenic, organic, recycled, vegan, handmade, "
    "wireless, cordless, bluetooth, rechargeable, noise cancelling, noise canceling, shockproof, leakproof, "
    "magnetic, thermal, uv protection, steel toe, touchscreen"
)
# Matters of taste: no listing can be ruled out for lacking, or for having, such a word.
OPINIONS = word_set(
    "fancy special crazy major flashy loud wild showy extravagant expensive pricey cheap affordable "
    "inexpensive serious complicated fussy boring ugly tacky weird silly extreme particular specific pretty "
    "beautiful gorgeous stylish trendy cool smart simple basic plain proper normal regular comfy comfortable "
    "cozy cosy new fun bad old easy posh"
)
_ADJECTIVES = OPINIONS | word_set(
    "warm hot cold soft hard firm stiff light heavy thick thin big small large little tiny huge long short "
    "tall high low wide narrow tight loose snug roomy bulky chunky dark bright pale deep matte shiny sheer "
    "sturdy strong tough durable rugged itchy scratchy clingy fluffy fuzzy floaty silky airy quiet real "
    "genuine pure solid super extra different similar matching unisex full cheaper warmer colder lighter "
    "darker bigger smaller longer shorter thicker thinner looser tighter softer"
)
_ADJECTIVE_ENDINGS = ("ed", "less", "proof", "able", "ible", "ful", "ous", "ish", "free")
_NOUNS_ALL_THE_SAME = word_set("tweed table cable turntable vegetable polish varnish bible radish")


@cache
def _product_nouns() -> frozenset[str]:
    return frozenset(map(stem, tables.phrases("kinds.txt")))


def is_product_noun(word: str) -> bool:
    """Whether English uses the word for a kind of product, sold here or not."""
    return stem(word) in _product_nouns()


def is_adjective(word: str) -> bool:
    by_ending = len(word) > 4 and word.endswith(_ADJECTIVE_ENDINGS) and word not in _NOUNS_ALL_THE_SAME
    return by_ending or word in _ADJECTIVES or word in FEATURES


def ends_phrase(word: str) -> bool:
    """Whether a noun phrase cannot go on through this word."""
    return word in FILLER or word in _PREPOSITIONS or word in _VERBS or not word[0].isalnum()
