"""From templates, a recipe and a roster to a verified set of questions.

A *variant* is one drawing of a template: a story, a case and values for the params. It becomes a
*question* once the solver agrees with its steps and its mistakes would be marked wrong. One that
cannot make a fair question is *unfit*, and is drawn again; one that the solver contradicts stops
the run.

A set is a grid of *slots* (question 1, 2, ...) by *versions* (a sheet each). `plan` gives each slot
a template, `columns` draws all the questions of one template, and `grid` puts them in their
*cells*. A question's *reading* is its printed text, by which repeats are known.
"""
