"""From the YAML that an author writes to a template that questions can be drawn from.

A *template* makes many questions on one skill. Its *params* are the givens, drawn at random. Its
*model* and each part's *ask* state the problem for the solver, and its *steps* work the same
problem as a learner would. A *story* is one wording, and a *case* is one structure that the
problem can take; a question draws one of each. A *library* is a folder of templates, with a
folder for each *topic*, and the *catalog* finds them by their ids, `topic/name`.

`yaml_file` reads every value as text, into nodes that know their line, so that an error can point
at it. `compiling` turns the nodes into a `Template`, and finds slips before anything is drawn.
`scaffold` starts a new file for `gen new`. The JSON Schemas here are for editors: Oddsmith never
validates with them, and a test holds them to the keys and words that the readers allow.
"""
