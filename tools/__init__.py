"""What the graph works with: the catalog, search, evidence and planning."""
