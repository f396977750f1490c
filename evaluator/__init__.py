"""Shopclerk's own evaluator. It is not the organizer's."""
