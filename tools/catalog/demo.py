"""Where the invented demo catalog is."""

from pathlib import Path

# By path and not by import: under the organizer's kit, `data` names their folder.
DEMO_CATALOG = Path(__file__).resolve().parents[2] / "data" / "demo-catalog.jsonl"
