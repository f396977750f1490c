"""The shop's typed attributes: finding them in the listings, storing them, and judging wishes by them."""
