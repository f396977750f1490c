"""Showing the page's listings to the model, which judges, answers and translates under checks."""
