"""A shopper's profile, boiled down to the few words that give a small boost."""

from tools.language.words import phrase

_MOST_TAGS = 6
_LONGEST_TAG = 40


def tags_of(user_profile: object) -> tuple[str, ...]:
    """Whatever is not a profile counts as an empty one, since an error here would end a whole run."""
    tags = user_profile.get("preference_tags") if isinstance(user_profile, dict) else None
    if not isinstance(tags, list | tuple):
        return ()
    cleaned = (phrase(tag[:_LONGEST_TAG]) for tag in tags[:_MOST_TAGS] if isinstance(tag, str))
    return tuple(dict.fromkeys(filter(None, cleaned)))
