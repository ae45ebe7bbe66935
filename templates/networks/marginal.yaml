title: A marginal along a chain
level: 2
stories:
  - {meanings: [it rains, traffic is heavy, a delivery is late]}
  - {meanings: [a bearing is worn, the motor overheats, the line stops]}
  - {meanings: [a patient at a chest clinic smokes, the patient has bronchitis, the patient is short of breath]}
params:
  a: between(0.1, 0.4, 0.05)
  b: [between(0.05, 0.25, 0.05), between(0.5, 0.9, 0.1)]
  c: [between(0.1, 0.3, 0.1), between(0.6, 0.9, 0.1)]
model:
  A: bernoulli(a)
  B: bernoulli(b[A])
  C: bernoulli(c[B])
steps:
  middle: a * b[1] + (1 - a) * b[0]
  last: middle * c[1] + (1 - middle) * c[0]
question: |
  In this Bayesian network, $A$ means that \var{meanings[0]}, $B$ that \var{meanings[1]}, and $C$ that \var{meanings[2]}.
  \var{network()}
  - $P(A) = \var{a}$
  - $P(B \mid A) = \var{b[1]}$ and $P(B \mid \text{not } A) = \var{b[0]}$
  - $P(C \mid B) = \var{c[1]}$ and $P(C \mid \text{not } B) = \var{c[0]}$
parts:
  - prompt: Find $P(C)$.
    ask: P(C)
    answer: last
    decimals: 3
    mistakes:
      - value: a * b[1] * c[1]
        why: That is only the route on which all three are true. $C$ can happen without $A$ or $B$.
      - value: middle * c[1]
        why: That leaves out the cases in which $C$ happens without $B$.
      - value: a * c[1] + (1 - a) * c[0]
        why: The chances of $C$ are given $B$, so weight them by $P(B)$, not $P(A)$.
solution: |
  Sum out one variable at a time, following the arrows.
  $$P(B) = \var{middle | work}$$
  $C$ depends on $A$ only through $B$, so $P(B)$ is all that needs carrying forward:
  $$P(C) = \var{last | work}$$
  This costs one short sum for each link, where the full joint table would double with each variable.
