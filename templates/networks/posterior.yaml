title: A posterior through a hidden variable
level: 3
stories:
  - {meanings: [there is a fire, the alarm sounds, someone phones for help]}
  - {meanings: [a server is under attack, its load is high, a user complains]}
  - {meanings: [a patient has an infection, the patient has a fever, the patient stays in bed]}
params:
  a: one_of(0.02, 0.04, 0.05, 0.1, 0.15, 0.2)
  b: '[between(0.05, 0.2, 0.05), between(0.6, 0.9, 0.1)]'
  c: '[between(0.05, 0.2, 0.05), between(0.6, 0.9, 0.1)]'
model:
  X: bernoulli(a)
  Y: bernoulli(b[X])
  Z: bernoulli(c[Y])
steps:
  if_a: b[1] * c[1] + (1 - b[1]) * c[0]
  if_not_a: b[0] * c[1] + (1 - b[0]) * c[0]
  posterior: a * if_a / (a * if_a + (1 - a) * if_not_a)
question: |
  In this Bayesian network, $X$ means that \var{meanings[0]}, $Y$ that \var{meanings[1]}, and $Z$ that \var{meanings[2]}.
  \var{network()}
  - $P(X) = \var{a}$
  - $P(Y \mid X) = \var{b[1]}$ and $P(Y \mid \text{not } X) = \var{b[0]}$
  - $P(Z \mid Y) = \var{c[1]}$ and $P(Z \mid \text{not } Y) = \var{c[0]}$
parts:
  - prompt: You learn only that $Z$ is true. Find $P(X \mid Z)$.
    ask: P(X, given=Z)
    answer: posterior
    decimals: 3
    mistakes:
      - value: a * b[1] / (a * b[1] + (1 - a) * b[0])
        why: That treats $Y$ as known. $Z$ is only a noisy sign of $Y$.
      - value: if_a
        why: That is $P(Z \mid X)$. The question asks the reverse.
      - value: a * if_a
        why: That is $P(X, Z)$. Divide it by $P(Z)$.
      - value: a
        why: That is $P(X)$, the chance before you learn $Z$.
solution: |
  $Y$ is not observed, so sum it out to link $X$ directly to $Z$.
  $$P(Z \mid X) = \var{if_a | work}$$
  $$P(Z \mid \text{not } X) = \var{if_not_a | work}$$
  Now it is Bayes' rule with one piece of evidence:
  $$P(X \mid Z) = \var{posterior | work}$$
  Knowing that $Y$ itself is true would give \var{P(X, given=Y) | round(3)}. Evidence weakens as it passes through a noisy link.
