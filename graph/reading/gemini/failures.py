"""The ways in which a call fails, sorted by what each means for the calls after it."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import IntEnum, auto

from pydantic import BaseModel, Field, ValidationError

QUOTA_RESET_HOUR_UTC = 8
"""Daily quotas start again at midnight Pacific time, which is never later than this."""
LONGEST_WAIT_SECONDS = 24 * 3600
NO_CREDIT_WAIT_SECONDS = 300
"""Credit is added without a restart, so it is tried again now and then."""


class Severity(IntEnum):
    THIS_TURN = auto()
    """Says nothing against the service. A shopper can provoke it, so it must not open the breaker."""
    DOUBTFUL = auto()
    """May be this one request or every request; only several in a row tell."""
    OUTAGE = auto()
    MISCONFIGURED = auto()


@dataclass(frozen=True)
class Failure:
    reason: str
    """A short fixed name, by which fallbacks are counted."""
    detail: str
    severity: Severity = Severity.THIS_TURN
    wait: float = 0.0
    """Seconds for which the service asked to be left alone."""


BREAKER_OPEN = "breaker_open"
TIMEOUT = Failure("timeout", "Gemini did not answer within AGENT_LLM_DEADLINE_SECONDS", Severity.OUTAGE)
GARBLED = Failure("garbled", "the reply was not from Gemini's API; check any proxy", Severity.DOUBTFUL)
BLOCKED = Failure("blocked", "Gemini blocked the prompt or its answer")
EMPTY = Failure("empty", "Gemini's answer was empty")
CUT = Failure("cut", "Gemini's answer was cut short; try a lower AGENT_LLM_THINKING_LEVEL")
INVALID = Failure("invalid", "Gemini's answer was not JSON of the shape asked for")
NO_KEY = Failure("no_key", "AGENT_USE_LLM is 1 but GEMINI_API_KEY is not set")
BAD_KEY = Failure(
    "bad_key", "GEMINI_API_KEY is not a valid key; correct it and restart", Severity.MISCONFIGURED
)
OLD_API_VERSION = Failure(
    "api_version",
    "this API version gives no JSON answers (HTTP 400); set AGENT_LLM_API_VERSION=v1beta and restart",
    Severity.MISCONFIGURED,
)
NO_CREDIT = Failure(
    "no_credit", "the key's prepaid credit is used up; add to it", Severity.OUTAGE, NO_CREDIT_WAIT_SECONDS
)


class _Violation(BaseModel):
    quota_id: str = Field(default="", alias="quotaId")


class _Detail(BaseModel):
    reason: str = ""
    retry_delay: str = Field(default="0s", alias="retryDelay", pattern=r"^[0-9]+(\.[0-9]+)?s$")
    violations: list[_Violation] = []


class _Error(BaseModel):
    message: str = ""
    details: list[_Detail] = []


class _Body(BaseModel):
    error: _Error


def http_failure(status: int, body: object, model: str) -> Failure:
    """`body` is the reply's JSON, if it had any."""
    try:
        error = _Body.model_validate(body).error
    except ValidationError:
        error = _Error()
    if status == 402 or (status == 429 and error.message and not _names_a_quota(error)):
        return NO_CREDIT
    if status == 429:
        return _quota_failure(error.details)
    if status == 408 or status >= 500:
        detail = f"Gemini is unavailable (HTTP {status})"
        return Failure("server_error", detail, Severity.OUTAGE, _retry_delay(error.details))
    if status == 401 or _blames_the_key(error):
        return BAD_KEY
    if status == 400 and _blames_the_version(error):
        return OLD_API_VERSION
    if status == 403:
        detail = f"GEMINI_API_KEY may not use {model} (HTTP 403); check its restrictions and restart"
        return Failure("forbidden", detail, Severity.MISCONFIGURED)
    if status == 404:
        detail = f"Gemini has no model {model}; correct AGENT_LLM_MODEL or AGENT_LLM_API_VERSION and restart"
        return Failure("unknown_model", detail, Severity.MISCONFIGURED)
    return Failure(
        "bad_request", f"Gemini refused the request (HTTP {status}) {error.message}", Severity.DOUBTFUL
    )


def _blames_the_key(error: _Error) -> bool:
    return "API key" in error.message or any(detail.reason == "API_KEY_INVALID" for detail in error.details)


def _blames_the_version(error: _Error) -> bool:
    """A version without JSON answers says so, or else does not know the field that asks for them."""
    message = error.message.lower().replace("_", "")
    return "api version" in message or ("unknown name" in message and "responsemimetype" in message)


def _names_a_quota(error: _Error) -> bool:
    return any(detail.violations or detail.retry_delay != "0s" for detail in error.details)


def _quota_failure(details: list[_Detail]) -> Failure:
    if any("PerDay" in violation.quota_id for detail in details for violation in detail.violations):
        wait = seconds_to_quota_reset(datetime.now(UTC))
        return Failure("daily_quota", "the key's daily quota is used up (HTTP 429)", Severity.OUTAGE, wait)
    return Failure(
        "rate_limit", "the key's rate limit was reached (HTTP 429)", Severity.OUTAGE, _retry_delay(details)
    )


def _retry_delay(details: list[_Detail]) -> float:
    asked = max((float(detail.retry_delay.removesuffix("s")) for detail in details), default=0.0)
    return min(asked, LONGEST_WAIT_SECONDS)


def seconds_to_quota_reset(now: datetime) -> float:
    reset = now.replace(hour=QUOTA_RESET_HOUR_UTC, minute=0, second=0, microsecond=0)
    return ((reset - now) % timedelta(days=1)).total_seconds()
