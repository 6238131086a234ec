"""Fictional documents for the demo, the tests and the tutorial. `build.py` typesets them from their `.txt`."""

from pathlib import Path

FOLDER = Path(__file__).parent

POLICY_PDF = FOLDER / "gureum_travel.pdf"
EARLIER_POLICY_PDF = FOLDER / "gureum_travel_2024.pdf"  # the edition before it
RIVAL_POLICY_PDF = FOLDER / "baram_travel.pdf"  # a short one of another insurer
MANUAL_PDF = FOLDER / "brisa_manual.pdf"
