"""What the stored conversations tell a shop's owner. It is worked out afresh each time, and never stored."""
