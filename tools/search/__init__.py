"""From a conversation to candidates."""
