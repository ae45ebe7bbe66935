title: The definition of conditional probability
level: 1
stories:
  - {unit: a flight, it: it, a: leaves late, b: arrives late, not_a: leaves on time}
  - {unit: a visitor, it: the visitor, a: watches the demo, b: signs up, not_a: skips the demo}
  - {unit: a patient, it: the patient, a: has a toothache, b: has a cavity, not_a: has no toothache}
params:
  both: between(0.06, 0.25, 0.01)
  p: both + between(0.04, 0.24, 0.02)
  q: both + between(0.03, 0.18, 0.03)
model:
  A, B: joint([both, p - both, q - both, 1 - p - q + both])
steps:
  given_a: both / p
  b_alone: q - both
  given_not_a: b_alone / (1 - p)
symbols: {both: 'P(A, B)', p: P(A)}
question: |
  The probability that \var{unit} \var{a} is \var{p}. The probability that \var{it} \var{b} is \var{q}. The probability
  of both is \var{both}.
parts:
  - prompt: Given that \var{unit} \var{a}, what is the probability that \var{it} \var{b}?
    ask: P(B, given=A)
    answer: given_a
    decimals: 3
    mistakes:
      - value: both / q
        why: That divides by the wrong event. Divide by the probability of what is given.
      - value: both
        why: That is the chance of both, among all cases. The condition shrinks the world.
      - value: q
        why: That ignores the condition, which is right only for independent events.
  - prompt: Given that \var{unit} \var{not_a}, what is the probability that \var{it} \var{b}?
    ask: P(B, given=not A)
    answer: given_not_a
    decimals: 3
    mistakes:
      - value: 1 - given_a
        why: That negates the event, not the condition. Probabilities under different conditions need not add up to 1.
      - value: b_alone
        why: That is a joint probability. Divide it by the probability of the condition.
solution: |
  Restrict the world to the condition, and ask what share of it holds the event. Write $A$ for "\var{a}" and $B$ for "\var{b}".
  $$P(B \mid A) = \var{given_a | rule}$$
  $$P(\text{not } A, B) = \var{b_alone | work}$$
  $$P(B \mid \text{not } A) = \var{given_not_a | work}$$
  The two answers describe different groups, so nothing makes them add up to 1.
