"""Multiple choice: options among which only working the question finds the answer.

The wrong options are the template's mistakes where those fit, and otherwise *fillers*. A *tell* is
anything that points at the answer without the working, such as its being the middle value or the
complement of another option. Values here are counted in *units* of the last decimal place.
"""
