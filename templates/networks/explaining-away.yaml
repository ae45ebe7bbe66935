title: Explaining away
level: 3
stories:
  - {meanings: [a door is left open, the cat is indoors, the alarm rings]}
  - {meanings: [a release has a bug, traffic surges, the site is slow]}
  - {meanings: [a patient has flu, the patient has hay fever, the patient sneezes]}
params:
  a: one_of(0.05, 0.1, 0.2)
  b: one_of(0.05, 0.1, 0.2, 0.25)
  neither: one_of(0.01, 0.02, 0.05)
  only_b: between(0.4, 0.7, 0.1)
  only_a: between(0.6, 0.8, 0.1)
  both: between(0.85, 0.95, 0.05)
model:
  A: bernoulli(a)
  B: bernoulli(b)
  C: bernoulli((both if B else only_a) if A else (only_b if B else neither))
steps:
  with_a: a * (b * both + (1 - b) * only_a)
  without_a: (1 - a) * (b * only_b + (1 - b) * neither)
  suspected: with_a / (with_a + without_a)
  explained: a * both / (a * both + (1 - a) * only_b)
require:
  - suspected - explained >= 0.05
question: |
  In this Bayesian network, $A$ means that \var{meanings[0]}, $B$ that \var{meanings[1]}, and $C$ that \var{meanings[2]}.
  $P(A) = \var{a}$ and $P(B) = \var{b}$.
  \var{network()}
  \var{conditional_table(A, B, C)}
parts:
  - prompt: Find $P(A \mid C)$.
    ask: P(A, given=C)
    answer: suspected
    decimals: 3
    mistakes:
      - value: with_a / a
        why: That is $P(C \mid A)$. The question asks the reverse.
      - value: a * only_a / (a * only_a + (1 - a) * neither)
        why: That assumes that $B$ is false. It is unknown, so sum over both of its values.
      - value: a
        why: That is $P(A)$, the chance before you learn $C$.
  - prompt: Find $P(A \mid B, C)$.
    ask: P(A, given=B and C)
    answer: explained
    decimals: 3
    mistakes:
      - value: suspected
        why: $A$ and $B$ are independent only until their common effect is known. Given $C$, learning $B$ matters.
      - value: a
        why: That is $P(A \mid B)$. $C$ is still some evidence for $A$, since it is likelier with both causes.
      - value: both
        why: That is $P(C \mid A, B)$.
solution: |
  With $B$ unknown, sum over it.
  $$P(A, C) = \var{with_a | work}$$
  $$P(\text{not } A, C) = \var{without_a | work}$$
  $$P(A \mid C) = \var{suspected | work}$$
  With $B$ true, use only its rows; $P(B)$ cancels.
  $$P(A \mid B, C) = \var{explained | work}$$
  The second cause accounts for $C$, so the first becomes less probable: it is explained away.
