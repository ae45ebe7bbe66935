"""Integrals, slopes, roots and peaks of functions of floats.

A *survey* samples a function, and halves each *cell* between samples that could hide something.
Each result is borne out by an error estimate or a second look, or else Unsettled is raised.
Importing scipy would take longer than a whole run, and it is the tests' independent oracle.
"""

from generator.solver.numerics.quadrature import integrate
from generator.solver.numerics.survey import Function, grid, roots

__all__ = ["Function", "grid", "integrate", "roots"]
