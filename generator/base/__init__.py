"""Expressions, exact numbers, records and errors: what every other layer shares."""
