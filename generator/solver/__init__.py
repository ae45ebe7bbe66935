"""Answers a query from a model alone. Knows nothing of templates, steps or text."""
