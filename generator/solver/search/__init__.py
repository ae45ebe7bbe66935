"""Searches over a model's unknowns, which solve the model again for each value that they try.

`optimum` finds where a quantity is greatest, `conditions` where a condition is met, and `claims`
where one fails. Samples alone would miss narrow features, so a search also looks at *landmarks*,
the problem's own numbers, and at *breaks*, where an event jumps as the unknown moves. A condition
is taken as a *reading* (see `margins`), which says how near it is to changing. A *demand* is an
equation or inequality that values must meet, as when a table's cells must add up to 1.
"""
