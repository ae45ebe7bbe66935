title: The chain rule
level: 2
stories:
  - {units: visitors to a shop's website, a: view a product, b: add it to the basket, c: pay, fail: add a product to the basket but do not pay}
  - {units: applicants for a job, a: pass the screening, b: pass the interview, c: accept an offer, fail: pass the interview but do not accept an offer}
  - {units: drugs in development, a: pass the first trial, b: pass the second, c: are approved, fail: pass the second trial but are not approved}
params:
  first: between(0.30, 0.80, 0.05)
  second: between(0.20, 0.70, 0.05)
  third: between(0.55, 0.90, 0.05)
model:
  A: bernoulli(first)
  B: bernoulli(second if A else 0)
  C: bernoulli(third if B else 0)
steps:
  all_three: first * second * third
  last_fails: first * second * (1 - third)
question: |
  Of all \var{units}, \var{first | pct} \var{a}. Of those, \var{second | pct} \var{b}. Of those in turn, \var{third | pct} \var{c}.
  No stage can be skipped.
parts:
  - prompt: What proportion of the whole starting group \var{c}?
    ask: P(C)
    answer: all_three
    decimals: 3
    mistakes:
      - value: third
        why: That is a share of those that reach the last stage, not of all.
      - value: second * third
        why: That is the share among those that \var{a}. Multiply by their share of all.
  - prompt: What proportion of the whole starting group \var{fail}?
    ask: P(B and not C)
    answer: last_fails
    decimals: 3
    mistakes:
      - value: 1 - all_three
        why: That includes all that drop out at an earlier stage.
      - value: 1 - third
        why: That is a share of those that reach the last stage, not of all.
solution: |
  Write $A$, $B$ and $C$ for getting through the three stages, in order. Each figure is a share of the stage before,
  so the shares multiply: $P(A, B, C) = P(A)\,P(B \mid A)\,P(C \mid A, B)$.
  $$P(A, B, C) = \var{all_three | work}$$
  $$P(A, B, \text{not } C) = \var{last_fails | work}$$
  The chain rule needs no independence: each factor is conditional on all that came before.
