title: Bounds on the chance of both
level: 2
stories:
  - {units: test images, a: are labelled correctly by one model, b: by another, both: are labelled correctly by both}
  - {units: students, a: pass the theory exam, b: pass the practical, both: pass both}
  - {units: parts, a: meet the length tolerance, b: meet the weight tolerance, both: meet both}
params:
  p: between(0.35, 0.95, 0.01)
  q: between(0.55, 0.95, 0.05)
model:
  overlap: unknown(0, 1)
  A, B: joint([overlap, p - overlap, q - overlap, 1 - p - q + overlap])
steps:
  least: p + q - 1
  most: min(p, q)
require:
  - least >= 0.05 and abs(p - q) >= 0.03
question: |
  In a group of \var{units}, \var{p | pct} \var{a} and \var{q | pct} \var{b}. Nothing is known about how the two are related.
parts:
  - prompt: What is the greatest possible proportion that \var{both}?
    ask: maximum(P(A and B), over=overlap)
    answer: most
    decimals: 3
    mistakes:
      - value: max(p, q)
        why: The overlap lies inside both groups, so it cannot exceed the smaller.
      - value: p * q
        why: That is the overlap under independence, which is only one possibility.
  - prompt: What is the least possible proportion that \var{both}?
    ask: minimum(P(A and B), over=overlap)
    answer: least
    decimals: 3
    mistakes:
      - value: 0
        why: The two groups add up to more than 100%, so they must overlap.
      - value: p * q
        why: That is the overlap under independence, which is only one possibility.
      - value: abs(p - q)
        why: The difference between the groups is not their overlap.
solution: |
  The overlap is greatest when the smaller group lies inside the larger:
  $$\var{most | work}$$
  It is least when the groups together cover everything, because their two shares, less the overlap, cannot exceed 1:
  $$\var{least | work}$$
  Any value in between is possible. The two separate probabilities do not fix the joint one.
