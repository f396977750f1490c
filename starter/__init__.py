"""The entry point that the organizer's kit imports."""
