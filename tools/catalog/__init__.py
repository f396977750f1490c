"""A shop's products: reading an export, and the index built from it."""
