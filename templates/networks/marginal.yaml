title: A marginal along a chain
level: 2
stories:
  - {meanings: [it rains, traffic is heavy, a delivery is late]}
  - {meanings: [a bearing is worn, the motor overheats, the line stops]}
  - {meanings: [a patient at a chest clinic smokes, the patient has bronchitis, the patient is short of breath]}
params:
  a: between(0.1, 0.4, 0.05)
  b: '[between(0.05, 0.25, 0.05), between(0.5, 0.9, 0.1)]'
  c: '[between(0.1, 0.3, 0.1), between(0.6, 0.9, 0.1)]'
model:
  X: bernoulli(a)
  Y: bernoulli(b[X])
  Z: bernoulli(c[Y])
steps:
  middle: a * b[1] + (1 - a) * b[0]
  last: middle * c[1] + (1 - middle) * c[0]
question: |
  In this Bayesian network, $X$ means that \var{meanings[0]}, $Y$ that \var{meanings[1]}, and $Z$ that \var{meanings[2]}.
  \var{network()}
  - $P(X) = \var{a}$
  - $P(Y \mid X) = \var{b[1]}$ and $P(Y \mid \text{not } X) = \var{b[0]}$
  - $P(Z \mid Y) = \var{c[1]}$ and $P(Z \mid \text{not } Y) = \var{c[0]}$
parts:
  - prompt: Find $P(Z)$.
    ask: P(Z)
    answer: last
    decimals: 3
    mistakes:
      - value: a * b[1] * c[1]
        why: That is only the route on which all three are true. $Z$ can happen without $X$ or $Y$.
      - value: middle * c[1]
        why: That leaves out the cases in which $Z$ happens without $Y$.
      - value: a * c[1] + (1 - a) * c[0]
        why: The chances of $Z$ are given $Y$, so weight them by $P(Y)$, not $P(X)$.
solution: |
  Sum out one variable at a time, following the arrows.
  $$P(Y) = \var{middle | work}$$
  $Z$ depends on $X$ only through $Y$, so $P(Y)$ is all that needs carrying forward:
  $$P(Z) = \var{last | work}$$
  This costs one short sum for each link, where the full joint table would double with each variable.
