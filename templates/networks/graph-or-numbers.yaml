title: Independence by the graph, or by the numbers
level: 3
params:
  root: between(0.2, 0.8, 0.1)
  first: distinct(2, [0.1, 0.2, 0.3, 0.4, 0.6, 0.7, 0.8, 0.9])
  low: between(0.2, 0.6, 0.1)
  second: [low, low + one_of(0, between(0.1, 0.3, 0.1))]
cases:
  - params: {shape: '"chain"'}
    model:
      A: bernoulli(root)
      B: bernoulli(first[A])
      C: bernoulli(second[B])
    steps:
      b_given: [first[0], first[1]]
      c_given: [p * second[1] + (1 - p) * second[0] for p in b_given]
    question: |
      This Bayesian network has three true-or-false variables.
      \var{network()}
      - $P(A) = \var{root}$
      - $P(B \mid A) = \var{first[1]}$ and $P(B \mid \text{not } A) = \var{first[0]}$
      - $P(C \mid B) = \var{second[1]}$ and $P(C \mid \text{not } B) = \var{second[0]}$
  - params: {shape: '"fork"'}
    model:
      B: bernoulli(root)
      A: bernoulli(first[B])
      C: bernoulli(second[B])
    steps:
      b_given: [root * p / (root * p + (1 - root) * q) for p, q in [[1 - first[1], 1 - first[0]], [first[1], first[0]]]]
      c_given: [p * second[1] + (1 - p) * second[0] for p in b_given]
    question: |
      This Bayesian network has three true-or-false variables.
      \var{network()}
      - $P(B) = \var{root}$
      - $P(A \mid B) = \var{first[1]}$ and $P(A \mid \text{not } B) = \var{first[0]}$
      - $P(C \mid B) = \var{second[1]}$ and $P(C \mid \text{not } B) = \var{second[0]}$
  - params:
      shape: '"collider"'
      second: [low, low + between(0.1, 0.3, 0.1)]
    model:
      A: bernoulli(root)
      C: bernoulli(low)
      B: bernoulli(first[C] if A else second[C])
    steps:
      verdict: '"graph"'
    question: |
      This Bayesian network has three true-or-false variables. $P(A) = \var{root}$ and $P(C) = \var{low}$.
      \var{network()}
      \var{conditional_table(A, C, B)}
    solution: |
      Ask the graph first. The only path meets head to head at $B$, which is not observed, so it is blocked.
      $P(C)$ is \var{low} whether or not $A$ is true, and no table for $B$ could change that.
steps:
  verdict: '"numbers" if c_given[0] == c_given[1] else "dependent"'
parts:
  - prompt: With nothing observed, which describes $A$ and $C$?
    ask: '"graph" if d_separated(A, C) else "numbers" if independent(A, C) else "dependent"'
    answer: verdict
    choices:
      - value: '"graph"'
        text: Independent, and the graph alone guarantees it
        why: The path through $B$ is open, so other numbers on this graph could make them dependent.
      - value: '"numbers"'
        text: Independent, but only because of these numbers
        why: '\var{"The collider at $B$ blocks the only path, whatever the numbers." if shape == "collider" else "These numbers do pass information along the open path."}'
      - value: '"dependent"'
        text: Dependent
        why: '\var{"A shared effect links its causes only once it is observed." if shape == "collider" else "An open path allows dependence but does not force it. Look at the numbers."}'
solution: |
  Ask the graph first: the path through $B$ is open, so it guarantees nothing. Then ask the numbers.
  $B$ has probability \var{b_given[1]} given $A$, and \var{b_given[0]} given not $A$, so
  $$P(C \mid A) = \var{c_given[1] | work}$$
  $$P(C \mid \text{not } A) = \var{c_given[0] | work}$$
  \block{if verdict == "numbers"}
  These agree, because $C$ happens to ignore $B$. An arrow allows dependence; it does not force it.
  \block{else}
  These differ, so $A$ and $C$ are dependent.
  \block{endif}
