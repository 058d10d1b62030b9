"""What stands behind test.py and speed.py."""

from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
