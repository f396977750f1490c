"""The prompt templates, their loader and the table of cases that tests both readers."""
