"""Figures, drawn from the model as SVG."""

from generator.base.expression import Functions

FIGURES: Functions = {}
