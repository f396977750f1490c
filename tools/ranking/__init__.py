"""From evidence to a belief."""
