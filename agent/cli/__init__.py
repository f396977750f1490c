"""The `shopclerk` command."""
