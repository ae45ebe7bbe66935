"""Checks the solver against random draws from the model, for a fault that it shares with the steps.

`audit` records each query that the solver answers on a few variants. `sampler` draws from the same
model line by line, in *groups* that agree on every few-valued variable; any other variable is a
`Sampled` array. `estimates` measures the *gap* between the draws and the solver's result, in
standard errors. What draws cannot estimate raises `Unsampleable`, and never counts as confirmed.
"""
