"""One request to Gemini through google-genai, which ends in time whatever the server does."""

import asyncio
import os
import threading
from dataclasses import replace
from functools import cache

import httpx
from google import genai
from google.genai import errors, types
from pydantic import BaseModel, SecretStr

from graph.reading.gemini import failures
from graph.reading.gemini.client import Response, printable_line
from graph.reading.gemini.failures import Failure, Severity
from graph.reading.gemini.schema import json_schema_of
from prompts.loader import Prompt

MAX_OUTPUT_TOKENS = 2048
"""Thoughts count towards it."""
MAX_DETAIL_LENGTH = 300
_STARTING = threading.Lock()
"""Without it, two first calls at once would each start an event loop."""
_REPLY_MODELS = (types.Part, types.Content, types.Candidate, types.GenerateContentResponse)


class SdkClient:
    def __init__(self, key: SecretStr, model: str, api_version: str, thinking_level: str | None) -> None:
        self._key = key
        self._model = model
        self._sdk = genai.Client(
            vertexai=False,
            api_key=key.get_secret_value(),
            http_options=types.HttpOptions(
                api_version=api_version,
                retry_options=types.HttpRetryOptions(attempts=1),
                # With a pool of fixed size, shoppers whose calls hang would hold up the others.
                async_client_args={
                    "limits": httpx.Limits(max_connections=None, max_keepalive_connections=20)
                },
            ),
        )
        level = thinking_level and types.ThinkingLevel(thinking_level.upper())
        self._config = types.GenerateContentConfig(
            response_mime_type="application/json",
            max_output_tokens=MAX_OUTPUT_TOKENS,
            thinking_config=types.ThinkingConfig(thinking_level=level) if level else None,
            automatic_function_calling=types.AutomaticFunctionCallingConfig(disable=True),
            automatic_continuation=False,
        )
        # The SDK builds its models on first use, which would cost the first shopper a quarter of a second.
        for model_class in _REPLY_MODELS:
            model_class.model_rebuild()

    def generate(self, prompt: Prompt, schema: type[BaseModel], seconds: float) -> Response:
        """Never raises, and nothing in what it returns holds the key.

        The SDK's own time-out applies to each read, so a reply that drips outlasts it. A coroutine can
        be cancelled at any point, which also closes its connection and leaves no thread behind.
        """
        config = self._config.model_copy(update={"response_json_schema": json_schema_of(schema)})
        request = self._sdk.aio.models.generate_content(
            model=self._model, contents=prompt.text, config=config
        )
        with _STARTING:
            pending = asyncio.run_coroutine_threadsafe(request, _event_loop(os.getpid()))
        try:
            response = _read(pending.result(timeout=seconds))
        except Exception as error:
            response = Response(failure=self._failure_of(error))
        finally:
            pending.cancel()
        return replace(response, text=self._without_key(response.text))

    def _failure_of(self, error: Exception) -> Failure:
        if isinstance(error, TimeoutError):
            return failures.TIMEOUT
        if isinstance(error, errors.APIError):
            failure = failures.http_failure(error.code, error.details, self._model)
            detail = printable_line(self._without_key(failure.detail))
            return replace(failure, detail=detail[:MAX_DETAIL_LENGTH].rstrip(". "))
        if isinstance(error, ValueError | TypeError | AttributeError | LookupError):
            return failures.GARBLED
        # The SDK lets through the errors of whichever HTTP library it uses. Their text may quote headers.
        return Failure("network", f"Gemini cannot be reached ({type(error).__name__})", Severity.OUTAGE)

    def _without_key(self, text: str) -> str:
        return text.replace(self._key.get_secret_value(), "[key]")


def _read(reply: types.GenerateContentResponse) -> Response:
    usage = reply.usage_metadata or types.GenerateContentResponseUsageMetadata()
    text = reply.text or ""
    return Response(
        text=text,
        prompt_tokens=usage.prompt_token_count or 0,
        completion_tokens=(usage.candidates_token_count or 0) + (usage.thoughts_token_count or 0),
        failure=_refusal(reply) or (None if text.strip() else failures.EMPTY),
    )


def _refusal(reply: types.GenerateContentResponse) -> Failure | None:
    if reply.prompt_feedback and reply.prompt_feedback.block_reason:
        return failures.BLOCKED
    ending = reply.candidates[0].finish_reason if reply.candidates else None
    if ending in (types.FinishReason.MAX_TOKENS, types.FinishReason.CONTINUATION):
        return failures.CUT
    return None if ending in (None, types.FinishReason.STOP) else failures.BLOCKED


@cache
def _event_loop(process_id: int) -> asyncio.AbstractEventLoop:
    """One a process, since a fork does not inherit the thread that runs it."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="gemini", daemon=True).start()
    return loop
