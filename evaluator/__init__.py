"""Shopclerk's own evaluator, not the organizer's: simulated customers, the score and baselines."""
