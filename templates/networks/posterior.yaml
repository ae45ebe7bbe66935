title: A posterior through a hidden variable
level: 3
stories:
  - {meanings: [there is a fire, the alarm sounds, someone phones for help]}
  - {meanings: [a server is under attack, its load is high, a user complains]}
  - {meanings: [a patient has an infection, the patient has a fever, the patient stays in bed]}
params:
  a: one_of(0.02, 0.04, 0.05, 0.1, 0.15, 0.2)
  b: [between(0.05, 0.2, 0.05), between(0.6, 0.9, 0.1)]
  c: [between(0.05, 0.2, 0.05), between(0.6, 0.9, 0.1)]
model:
  A: bernoulli(a)
  B: bernoulli(b[A])
  C: bernoulli(c[B])
steps:
  if_a: b[1] * c[1] + (1 - b[1]) * c[0]
  if_not_a: b[0] * c[1] + (1 - b[0]) * c[0]
  posterior: a * if_a / (a * if_a + (1 - a) * if_not_a)
question: |
  In this Bayesian network, $A$ means that \var{meanings[0]}, $B$ that \var{meanings[1]}, and $C$ that \var{meanings[2]}.
  \var{network()}
  - $P(A) = \var{a}$
  - $P(B \mid A) = \var{b[1]}$ and $P(B \mid \text{not } A) = \var{b[0]}$
  - $P(C \mid B) = \var{c[1]}$ and $P(C \mid \text{not } B) = \var{c[0]}$
parts:
  - prompt: You learn only that $C$ is true. Find $P(A \mid C)$.
    ask: P(A, given=C)
    answer: posterior
    decimals: 3
    mistakes:
      - value: a * b[1] / (a * b[1] + (1 - a) * b[0])
        why: That treats $B$ as known. $C$ is only a noisy sign of $B$.
      - value: if_a
        why: That is $P(C \mid A)$. The question asks the reverse.
      - value: a * if_a
        why: That is $P(A, C)$. Divide it by $P(C)$.
      - value: a
        why: That is $P(A)$, the chance before you learn $C$.
solution: |
  $B$ is not observed, so sum it out to link $A$ directly to $C$.
  $$P(C \mid A) = \var{if_a | work}$$
  $$P(C \mid \text{not } A) = \var{if_not_a | work}$$
  Now it is Bayes' rule with one piece of evidence:
  $$P(A \mid C) = \var{posterior | work}$$
  Knowing that $B$ itself is true would give \var{P(A, given=B) | round(3)}. Evidence weakens as it passes through a noisy link.
