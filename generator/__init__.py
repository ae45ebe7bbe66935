"""Oddsmith: randomised probability exercises with verified keys."""

__version__ = "0.1.0"
