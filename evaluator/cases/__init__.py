"""Cases: conversations with a shop, and what each reply must be."""
