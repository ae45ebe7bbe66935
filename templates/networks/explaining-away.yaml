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
  X: bernoulli(a)
  Y: bernoulli(b)
  Z: bernoulli((both if Y else only_a) if X else (only_b if Y else neither))
steps:
  with_a: a * (b * both + (1 - b) * only_a)
  without_a: (1 - a) * (b * only_b + (1 - b) * neither)
  suspected: with_a / (with_a + without_a)
  explained: a * both / (a * both + (1 - a) * only_b)
require:
  - suspected - explained >= 0.05
question: |
  In this Bayesian network, $X$ means that \var{meanings[0]}, $Y$ that \var{meanings[1]}, and $Z$ that \var{meanings[2]}.
  $P(X) = \var{a}$ and $P(Y) = \var{b}$.
  \var{network()}
  \var{conditional_table(X, Y, Z)}
parts:
  - prompt: Find $P(X \mid Z)$.
    ask: P(X, given=Z)
    answer: suspected
    decimals: 3
    mistakes:
      - value: with_a / a
        why: That is $P(Z \mid X)$. The question asks the reverse.
      - value: a * only_a / (a * only_a + (1 - a) * neither)
        why: That assumes that $Y$ is false. It is unknown, so sum over both of its values.
      - value: a
        why: That is $P(X)$, the chance before you learn $Z$.
  - prompt: Find $P(X \mid Y, Z)$.
    ask: P(X, given=Y and Z)
    answer: explained
    decimals: 3
    mistakes:
      - value: suspected
        why: $X$ and $Y$ are independent only until their common effect is known. Given $Z$, learning $Y$ matters.
      - value: a
        why: That is $P(X \mid Y)$. $Z$ is still some evidence for $X$, since it is likelier with both causes.
      - value: both
        why: That is $P(Z \mid X, Y)$.
solution: |
  With $Y$ unknown, sum over it.
  $$P(X, Z) = \var{with_a | work}$$
  $$P(\text{not } X, Z) = \var{without_a | work}$$
  $$P(X \mid Z) = \var{suspected | work}$$
  With $Y$ true, use only its rows; $P(Y)$ cancels.
  $$P(X \mid Y, Z) = \var{explained | work}$$
  The second cause accounts for $Z$, so the first becomes less probable: it is explained away.
