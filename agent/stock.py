"""The reloader's names in release 0.1."""

from agent.reloader import Edition
from agent.reloader import Reloader as Stock

__all__ = ["Edition", "Stock"]
