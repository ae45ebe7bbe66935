title: Either, and neither
level: 1
stories:
  - {units: a shop's customers, unit: customer, a: use its app, b: get its newsletter}
  - {units: a clinic's patients, unit: patient, a: have high blood pressure, b: have had a flu vaccine}
  - {units: the phones sent for repair, unit: phone, a: need a new screen, b: need a new battery}
params:
  both: between(0.04, 0.20, 0.01)
  p: both + between(0.08, 0.40, 0.02)
  q: both + between(0.05, 0.35, 0.05)
model:
  A, B: joint([both, p - both, q - both, 1 - p - q + both])
steps:
  either: p + q - both
  neither: 1 - either
question: |
  Of \var{units}, \var{p | pct} \var{a}, \var{q | pct} \var{b}, and \var{both | pct} are in both groups. One \var{unit} is picked at random.
parts:
  - prompt: What is the probability that the \var{unit} is in at least one of the two groups?
    ask: P(A or B)
    answer: either
    decimals: 3
    mistakes:
      - value: p + q
        why: That counts twice those in both groups.
      - value: p + q - 2 * both
        why: That is the chance of being in exactly one group.
      - value: p + q - p * q
        why: That assumes independence. The overlap is given, so use it.
  - prompt: What is the probability that the \var{unit} is in neither group?
    ask: P(not A and not B)
    answer: neither
    decimals: 3
    mistakes:
      - value: 1 - both
        why: That is the chance of not being in both. "Neither" is the opposite of "at least one".
      - value: 1 - p - q
        why: That removes the overlap twice.
      - value: (1 - p) * (1 - q)
        why: That assumes independence, which is not given.
solution: |
  Call the groups $A$ and $B$, in the order given. Adding them counts their overlap twice, so take it off once.
  $$P(A \cup B) = \var{either | work}$$
  "Neither" is everything else:
  $$P(\text{neither}) = \var{neither | work}$$
  \var{probability_table(A, B, totals=True)}
