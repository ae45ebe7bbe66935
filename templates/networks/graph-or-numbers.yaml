title: Independence by the graph, or by the numbers
level: 3
params:
  root: between(0.2, 0.8, 0.1)
  first: distinct(2, [0.1, 0.2, 0.3, 0.4, 0.6, 0.7, 0.8, 0.9])
  low: between(0.2, 0.6, 0.1)
  second: '[low, low + one_of(0, between(0.1, 0.3, 0.1))]'
steps:
  verdict: '"numbers" if z_given[0] == z_given[1] else "dependent"'
parts:
  - prompt: With nothing observed, which describes $X$ and $Z$?
    ask: '"graph" if d_separated(X, Z) else "numbers" if independent(X, Z) else "dependent"'
    answer: verdict
    choices: &choices
      - value: '"graph"'
        text: Independent, and the graph alone guarantees it
        why: \var{path} So the graph alone guarantees nothing.
      - value: '"numbers"'
        text: Independent, but only because of these numbers
        why: \var{path} \var{"That holds whatever the numbers." if verdict == "graph" else "These numbers do pass information along it."}
      - value: '"dependent"'
        text: Dependent
        why: \var{path} \var{"A blocked path passes no information." if verdict == "graph" else "That allows dependence but does not force it. Look at the numbers."}
# Each answer is right in a third of the cases that print a table, and in a third of those that do not.
cases:
  - params:
      path: &through '"The path through $Y$ is open."'
    model: &chain
      X: bernoulli(root)
      Y: bernoulli(first[X])
      Z: bernoulli(second[Y])
    steps:
      y_given: '[first[0], first[1]]'
      z_given: '[p * second[1] + (1 - p) * second[0] for p in y_given]'
    checks: &given_x
      y_given: '[P(Y, given=not X), P(Y, given=X)]'
      z_given: '[P(Z, given=not X), P(Z, given=X)]'
    question: &chain_question |
      This Bayesian network has three true-or-false variables.
      \var{network()}
      - $P(X) = \var{root}$
      - $P(Y \mid X) = \var{first[1]}$ and $P(Y \mid \text{not } X) = \var{first[0]}$
      - $P(Z \mid Y) = \var{second[1]}$ and $P(Z \mid \text{not } Y) = \var{second[0]}$
  - params:
      path: *through
    model:
      Y: bernoulli(root)
      X: bernoulli(first[Y])
      Z: bernoulli(second[Y])
    steps:
      y_given: '[root * p / (root * p + (1 - root) * q) for p, q in [[1 - first[1], 1 - first[0]], [first[1], first[0]]]]'
      z_given: '[p * second[1] + (1 - p) * second[0] for p in y_given]'
    checks: *given_x
    question: |
      This Bayesian network has three true-or-false variables.
      \var{network()}
      - $P(Y) = \var{root}$
      - $P(X \mid Y) = \var{first[1]}$ and $P(X \mid \text{not } Y) = \var{first[0]}$
      - $P(Z \mid Y) = \var{second[1]}$ and $P(Z \mid \text{not } Y) = \var{second[0]}$
  - params:
      path: '"The only path meets head to head at $Y$, which is not observed, so it is blocked."'
      second: '[low, low + between(0.1, 0.3, 0.1)]'
    model:
      X: bernoulli(root)
      Z: bernoulli(low)
      Y: bernoulli(first[Z] if X else second[Z])
    steps:
      verdict: '"graph"'
    question: |
      This Bayesian network has three true-or-false variables. $P(X) = \var{root}$ and $P(Z) = \var{low}$.
      \var{network()}
      \var{conditional_table(X, Z, Y)}
    solution: |
      Ask the graph first. \var{path}
      $P(Z)$ is \var{low} whether or not $X$ is true, and no table for $Y$ could change that.
  - params:
      path: '"The only path passes through $Y$, which is observed, so it is blocked."'
    model: *chain
    steps:
      verdict: '"graph"'
    question: *chain_question
    parts: &observed
      - prompt: Given the value of $Y$, which describes $X$ and $Z$?
        ask: '"graph" if d_separated(X, Z, given=[Y]) else "numbers" if independent(X, Z, given=[Y]) else "dependent"'
        answer: verdict
        choices: *choices
    solution: |
      Ask the graph first. \var{path}
      $Z$ depends on $X$ only through $Y$, so once $Y$ is known, $X$ adds nothing. No other numbers could change that.
  - params:
      path: '"The path meets head to head at $Y$, so observing $Y$ opens it."'
    model:
      X: bernoulli(root)
      Z: bernoulli(first[1])
      Y: bernoulli(second[X] if Z else first[0])
    steps:
      z_given: '[first[1] * p / (first[1] * p + (1 - first[1]) * first[0]) for p in second]'
    checks:
      z_given: '[P(Z, given=Y and not X), P(Z, given=Y and X)]'
    question: |
      This Bayesian network has three true-or-false variables. $P(X) = \var{root}$ and $P(Z) = \var{first[1]}$.
      \var{network()}
      \var{conditional_table(X, Z, Y)}
    parts: *observed
    solution: |
      Ask the graph first. \var{path} So the graph guarantees nothing; ask the numbers, by Bayes' rule.
      $$P(Z \mid X, Y) = \var{z_given[1] | work}$$
      $$P(Z \mid \text{not } X, Y) = \var{z_given[0] | work}$$
      \block{if verdict == "numbers"}
      These agree, because $Y$ happens to ignore $X$; for the same reason they agree when $Y$ is false. An arrow allows
      dependence; it does not force it.
      \block{else}
      These differ, so $X$ and $Z$ are dependent given $Y$.
      \block{endif}
  - params:
      path: '"The arrow from $X$ to $Z$ is an open path."'
    model:
      X: bernoulli(root)
      Z: bernoulli(second[X])
      Y: bernoulli(first[X] if Z else low / 2)
    steps:
      z_given: '[second[0], second[1]]'
    question: |
      This Bayesian network has three true-or-false variables. $P(X) = \var{root}$, $P(Z \mid X) = \var{second[1]}$ and
      $P(Z \mid \text{not } X) = \var{second[0]}$.
      \var{network()}
      \var{conditional_table(X, Z, Y)}
    solution: |
      Ask the graph first. One path meets head to head at $Y$, which is not observed, so it is blocked. But there is another.
      \var{path} So the graph guarantees nothing; ask the numbers.
      \block{if verdict == "numbers"}
      $Z$ has probability \var{second[0]} whether or not $X$ is true. An arrow allows dependence; it does not force it.
      \block{else}
      $Z$ has probability \var{second[1]} given $X$, but \var{second[0]} given not $X$, so the two are dependent.
      \block{endif}
solution: |
  Ask the graph first. \var{path} So the graph guarantees nothing; ask the numbers.
  $Y$ has probability \var{y_given[1]} given $X$, and \var{y_given[0]} given not $X$, so
  $$P(Z \mid X) = \var{z_given[1] | work}$$
  $$P(Z \mid \text{not } X) = \var{z_given[0] | work}$$
  \block{if verdict == "numbers"}
  These agree, because $Z$ happens to ignore $Y$. An arrow allows dependence; it does not force it.
  \block{else}
  These differ, so $X$ and $Z$ are dependent.
  \block{endif}
