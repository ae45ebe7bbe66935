title: A joint probability from a network's tables
level: 1
stories:
  - {meanings: [there are roadworks, it rains, traffic is heavy, a bus is late]}
  - {meanings: [the power dips, a disk fails, the server goes down, an engineer is paged]}
  - {meanings: [a patient has flu, the patient has an allergy, the patient sneezes, the patient buys tissues]}
params:
  a: between(0.1, 0.3, 0.1)
  b: between(0.1, 0.4, 0.1)
  c: '[between(0.05, 0.15, 0.05), between(0.3, 0.6, 0.1), between(0.6, 0.8, 0.1), between(0.85, 0.95, 0.05)]'
  d: '[between(0.1, 0.2, 0.1), between(0.6, 0.9, 0.1)]'
  state: draws(4, one_of(True, False))
  words: '["true" if value else "false" for value in state]'
model:
  W: bernoulli(a)
  X: bernoulli(b)
  Y: bernoulli(c[2 * W + X])
  Z: bernoulli(d[Y])
steps:
  entries: '[a, b, c[2 * state[0] + state[1]], d[state[2]]]'
  chance: prod(p if value else 1 - p for p, value in zip(entries, state))
require:
  - chance >= 0.002 and not all(state)
question: |
  In this Bayesian network, $W$ means that \var{meanings[0]}, $X$ that \var{meanings[1]}, $Y$ that \var{meanings[2]}, and $Z$ that \var{meanings[3]}.
  \var{network()}
  $P(W) = \var{a}$, $P(X) = \var{b}$, $P(Z \mid Y) = \var{d[1]}$ and $P(Z \mid \text{not } Y) = \var{d[0]}$.
  \var{conditional_table(W, X, Y)}
parts:
  - prompt: What is the probability that $W$ is \var{words[0]}, $X$ is \var{words[1]}, $Y$ is \var{words[2]} and $Z$ is \var{words[3]}?
    ask: P([W, X, Y, Z] == state)
    answer: chance
    decimals: 4
    mistakes:
      - value: prod(entries)
        why: The tables give the chance of true. For a variable that is false, use 1 minus the entry.
      - value: prod(p if value else 1 - p for p, value in zip(entries[2:], state[2:]))
        why: That leaves out the probabilities of $W$ and $X$, as if they were given.
solution: |
  A network's joint probability has one factor for each variable, given its parents:
  $P(W)\,P(X)\,P(Y \mid W, X)\,P(Z \mid Y)$. Where a variable is false, take the complement.
  $$\var{chance | work}$$
  Eight numbers fix all 16 joint probabilities. The missing arrows are what make that possible.
