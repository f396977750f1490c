"""Building the Gemini router from the settings."""

from pydantic import SecretStr

from agent.settings import Settings
from graph.reading.gemini import GeminiRouter, failures
from graph.reading.gemini.caps import DailyTokens, TokenCaps
from graph.reading.gemini.client import Client
from graph.usage import Ledger

DAILY_TOKENS_FILE = "gemini-tokens.sqlite"


def make_router(settings: Settings) -> GeminiRouter | None:
    """The SDK is imported and set up here, so that no turn's deadline pays for it."""
    if not settings.use_llm:
        return None
    return _router(settings, _client(settings), settings.llm_run_token_cap, settings.llm_daily_token_cap)


def replaying_router(settings: Settings, client: Client) -> GeminiRouter:
    """Recorded answers cost nothing, so no cap counts them."""
    return _router(settings, client, None, None)


def _router(
    settings: Settings, client: Client | failures.Failure, run_cap: int | None, daily_cap: int | None
) -> GeminiRouter:
    from graph.reading.gemini.caller import Caller

    ledger = Ledger(settings.llm_model, settings.llm_input_price, settings.llm_output_price)
    caps = TokenCaps(ledger, DailyTokens(settings.home / DAILY_TOKENS_FILE), run=run_cap, daily=daily_cap)
    return GeminiRouter(
        Caller(settings.llm_model, client, ledger, caps),
        settings.llm_deadline_seconds,
        settings.prompts_dir,
        sees_listings=settings.llm_sees_listings,
    )


def _client(settings: Settings) -> Client | failures.Failure:
    key = settings.gemini_api_key.get_secret_value().strip() if settings.gemini_api_key else ""
    if not key:
        return failures.NO_KEY
    if not (key.isascii() and key.isprintable()):
        return failures.BAD_KEY
    from graph.reading.gemini.sdk import SdkClient

    level = None if settings.llm_thinking_level == "default" else settings.llm_thinking_level
    return SdkClient(SecretStr(key), settings.llm_model, settings.llm_api_version, level)
