"""Saying why a fallback was taken, once."""

import logging
from functools import lru_cache

logger = logging.getLogger("shopclerk")


@lru_cache(maxsize=256)
def warn_once(message: str) -> None:
    logger.warning("%s", message)
