title: Disjoint is not independent
level: 1
stories:
  - {unit: a customer, it: the customer, a: pays by card, b: uses a voucher}
  - {unit: a returned phone, it: the phone, a: has a screen fault, b: has a battery fault}
  - {unit: a patient, it: the patient, a: is given a painkiller, b: is given an antibiotic}
params:
  p: between(0.15, 0.55, 0.05)
  q: between(0.10, 0.40, 0.02)
  overlap: one_of(0, p * q, p * q + one_of(-0.01, 0.01, 0.02, 0.03))
  either: p + q - overlap
model:
  First, Second: joint([overlap, p - overlap, q - overlap, 1 - either])
steps:
  both: p + q - either
  product: p * q
  verdict: '"disjoint" if both == 0 else "independent" if both == product else "neither"'
checks:
  both: P(First and Second)
  product: P(First) * P(Second)
question: |
  Let $E$ be the event that \var{unit} \var{a}, and $F$ the event that \var{it} \var{b}. You know that
  $P(E) = \var{p}$, $P(F) = \var{q}$ and $P(E \cup F) = \var{either}$.
parts:
  - prompt: Which describes $E$ and $F$?
    ask: '"independent" if independent(First, Second) else "disjoint" if P(First and Second) == 0 else "neither"'
    answer: verdict
    choices:
      - value: '"independent"'
        text: Independent, but not disjoint
        why: Independence needs $P(E \cap F)$ to equal $P(E)\,P(F)$ exactly.
      - value: '"disjoint"'
        text: Disjoint, but not independent
        why: Disjoint events never happen together, but these overlap.
      - value: '"both"'
        text: Both independent and disjoint
        why: Events with positive probabilities cannot be both. If they are disjoint, one rules the other out.
      - value: '"neither"'
        text: Neither
        why: Find $P(E \cap F)$, and compare it with both 0 and $P(E)\,P(F)$. One of them matches.
solution: |
  Both ideas are about the overlap: it is 0 for disjoint events, and $P(E)\,P(F)$ for independent ones.
  $$P(E \cap F) = \var{both | work}$$
  $$P(E)\,P(F) = \var{product | work}$$
  \block{if verdict == "disjoint"}
  The events are disjoint. That makes them strongly dependent: if one happens, the other cannot.
  \block{elif verdict == "independent"}
  These agree, so the events are independent. They can happen together, so they are not disjoint.
  \block{else}
  The overlap is neither 0 nor the product, so the events are neither disjoint nor independent.
  \block{endif}
