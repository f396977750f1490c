"""Every threshold that decides what is shown or said. tests/test_thresholds.py fails when one is far off."""

IS_THE_KIND = 0.5
"""A product is the kind asked for from this probability on."""
NEAR_THE_KIND = 0.02
"""From this probability on, it may be offered as an alternative."""
LIKE_THE_KIND = 0.45
"""Where the kind is not sold, a product whose meaning has this cosine with its name may be offered."""
MEETS_THE_REQUIREMENT = 0.4
"""A listing bears out what the shopper describes from this probability on."""
PLAINLY_STATED = 0.8
"""Words that may be no requirement become one if some listing bears them out with this probability."""

PLAUSIBLE_WITHIN = 5.0
"""With no kind named, an idea is at most this many nats less likely than the best."""
SAME_NEED = 0.47
"""A message tells of a listed need from this cosine on."""
SAME_MEASURE = 0.02
"""Two measures in different units are the same if they differ by at most this share."""
ANSWERS_FROM = 0.35
"""A passage answers a question from this probability on, when it is held against there being no answer."""
SURE_OF_ACT = 0.6
"""The tagger's reading of an act is used from this probability on."""
SURE_OF_STANCE = 0.5
"""A phrase is refused, or only mentioned, or the thing asked for, from this probability on."""
DOUBTFUL_STANCE = 0.3
"""A value that is refused or dropped with this probability is no wish."""
OVERRULES = 0.8
"""From this probability on, the tagger's reading replaces that of the rules."""
BEYOND_DOUBT = 0.9
"""From this probability on, an act or a stance holds whatever the rules make of the words."""
LIKELY_REFUSAL = 0.45
"""A message that refuses with this probability is searched for what it refuses, and that is ruled out."""
