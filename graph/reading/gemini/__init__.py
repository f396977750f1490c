"""Reading messages with Gemini. Importing this loads neither google-genai nor tenacity."""

from graph.reading.gemini.router import GeminiRouter

__all__ = ["GeminiRouter"]
