"""General English. What is particular to a shop comes from its catalog."""
