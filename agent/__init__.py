"""Shopclerk's public Python surface. Every other name in every package is internal."""

from agent.agent import Agent
from agent.settings import Settings

__all__ = ["Agent", "Settings"]
