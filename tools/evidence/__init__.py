"""What speaks for each candidate. Each module gives named arrays, and the ranker weighs them."""
