# A template says the same thing twice: `model` and `ask` state the problem for the solver, and
# `steps` work it as a learner would. A question is released only if the two agree. Neither
# reads your wording: compare that with the model by `gen show ID --read-back`.
title: At least one of two
level: 1  # 1 direct, 2 several steps, 3 exam-hard

# One story is drawn. All have the same keys.
stories:
  - {place: A warehouse, devices: smoke alarms, works: sounds in a fire}
  - {place: A hospital, devices: generators, works: starts in a power cut}

# The givens: between(low, high, step) or one_of(a, b, c).
params:
  first: between(0.50, 0.95, 0.01)
  second: between(0.50, 0.95, 0.01)

model:
  A: bernoulli(first)
  B: bernoulli(second)

steps:
  both_fail: (1 - first) * (1 - second)
  at_least_one: 1 - both_fail

# Text is Markdown with $LaTeX$. \var{name} prints a value, and | pct makes it a percentage.
question: |
  \var{place} has two \var{devices}, which work independently. The first \var{works} with
  probability \var{first}, and the second with probability \var{second}.

parts:
  - prompt: What is the probability that at least one \var{works}?
    ask: P(A or B)
    answer: at_least_one
    decimals: 3
    # Wrong answers to expect, the most telling first.
    mistakes:
      - value: first + second
        why: Adding the two chances counts twice the case in which both work.
      - value: first * second
        why: That is the chance that both work.

# | work prints a step with its numbers put in, and its result. | rule puts its formula first.
solution: |
  "At least one" goes wrong in just one way: both fail.
  $$P(\text{both fail}) = \var{both_fail | work}$$
  $$P(\text{at least one}) = \var{at_least_one | work}$$
