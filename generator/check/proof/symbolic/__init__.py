"""Exact algebra and calculus for the proof. sympy holds the expressions; the decisions are ours.

A `Symbolic` is a number written in the params' symbols. Comparing one gives a plain True or False
that holds throughout the current `Region`, which `here()` returns; where no such answer exists, it
raises `Split`. A *fact* is the known sign of an expression. A *real* is a variable that is being
integrated or searched over. Work is counted, not timed, so a verdict is the same on any machine.
"""
