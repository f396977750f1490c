"""How many products to show, and what to ask."""
