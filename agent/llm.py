"""Building the Gemini router from the settings."""

from typing import TYPE_CHECKING

from pydantic import SecretStr

from agent.settings import Settings
from graph.reading.gemini import GeminiRouter, failures
from graph.reading.gemini.caps import DailyTokens, TokenCaps
from graph.usage import Ledger

if TYPE_CHECKING:
    from graph.reading.gemini.client import GeminiClient

DAILY_TOKENS_FILE = "gemini-tokens.sqlite"


def make_router(settings: Settings) -> GeminiRouter | None:
    """The SDK is imported and set up here, so that no turn's deadline pays for it."""
    if not settings.use_llm:
        return None
    from graph.reading.gemini.caller import Caller

    ledger = Ledger(settings.llm_model, settings.llm_input_price, settings.llm_output_price)
    days = DailyTokens(settings.home / DAILY_TOKENS_FILE)
    caps = TokenCaps(ledger, days, run=settings.llm_run_token_cap, daily=settings.llm_daily_token_cap)
    caller = Caller(settings.llm_model, _client(settings), ledger, caps)
    return GeminiRouter(caller, settings.llm_deadline_seconds, settings.prompts_dir)


def _client(settings: Settings) -> "GeminiClient | failures.Failure":
    key = settings.gemini_api_key.get_secret_value().strip() if settings.gemini_api_key else ""
    if not key:
        return failures.NO_KEY
    if not (key.isascii() and key.isprintable()):
        return failures.BAD_KEY
    from graph.reading.gemini.client import GeminiClient

    level = None if settings.llm_thinking_level == "default" else settings.llm_thinking_level
    return GeminiClient(SecretStr(key), settings.llm_model, settings.llm_api_version, level)
