"""From a belief to the products that may be shown."""
