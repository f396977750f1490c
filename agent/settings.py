"""Every setting, read from `AGENT_*` variables and `.env`. `.env.example` explains each."""

from pathlib import Path
from typing import Annotated, Literal

from platformdirs import user_data_path
from pydantic import Field, SecretStr, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from tools.parts import Part


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="AGENT_",
        env_file=".env",
        env_ignore_empty=True,
        extra="ignore",
        populate_by_name=True,
        hide_input_in_errors=True,
    )

    home: Path = Field(default_factory=lambda: user_data_path("shopclerk", appauthor=False))
    shop: Path | None = None
    list_policy: Literal["planned", "full"] | None = None

    use_vectors: bool = True
    embedding_model: str = "Xenova/all-MiniLM-L6-v2"
    embedding_file: str = "onnx/model_quantized.onnx"
    ranker_file: Path | None = None
    use_profile: bool = False
    switch_off: Annotated[frozenset[Part], NoDecode] = frozenset()

    use_llm: bool = False
    gemini_api_key: SecretStr | None = Field(default=None, validation_alias="GEMINI_API_KEY")
    llm_model: str = "gemini-3.5-flash-lite"
    llm_api_version: str = "v1beta"
    llm_sees_listings: bool = True
    llm_thinking_level: Literal["default", "minimal", "low", "medium", "high"] = "default"
    llm_deadline_seconds: float = Field(default=4.0, gt=0)
    llm_input_price: float = Field(default=0.30, ge=0)
    llm_output_price: float = Field(default=2.50, ge=0)
    llm_run_token_cap: int | None = Field(default=None, ge=0)
    llm_daily_token_cap: int | None = Field(default=None, ge=0)
    prompts_dir: Path | None = None

    database_url: SecretStr | None = None
    conversation_ttl_hours: float = Field(default=72, gt=0)
    max_turns: int = Field(default=100, ge=1)
    rate_limit_per_minute: int = Field(default=1200, ge=0)
    allowed_origins: Annotated[tuple[str, ...], NoDecode] = ()
    trusted_proxies: Annotated[tuple[str, ...], NoDecode] = ()

    @field_validator("home")
    @classmethod
    def _expand_tilde(cls, home: Path) -> Path:
        """No shell has done so for a value in `.env`."""
        return home.expanduser()

    @field_validator("switch_off", "allowed_origins", "trusted_proxies", mode="before")
    @classmethod
    def _split_at_commas(cls, value: object) -> object:
        return value.replace(",", " ").split() if isinstance(value, str) else value
