"""Verifies answers in symbols.

A formula such as k/n must hold whatever its symbols are, but the solver needs numbers. So each
symbol has *hidden numbers* behind it, and the formula is compared with the model at several
*points*: the variant's own numbers, the same *nudged* a little, and *far* values at which a formula
that is only nearly right fails. Points keep to the inequalities that the question *states*.
"""
