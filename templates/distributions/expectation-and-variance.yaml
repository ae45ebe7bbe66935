title: Expectation and variance from a table
level: 1
stories:
  - {quantity: the number of parcels that a courier brings}
  - {quantity: 'the prize in a game, in euros'}
  - {quantity: the number of faults found in an inspection}
params:
  values: sorted(distinct(4, range(0, 9)))
  masses: split(1, 4, 0.1)
model:
  X: categorical(values, masses)
steps:
  centre: sum(x * p for x, p in zip(values, masses))
  mean_square: sum(x**2 * p for x, p in zip(values, masses))
  variance: mean_square - centre**2
question: |
  $X$ is \var{quantity}, with this distribution.
  \var{probability_table(X)}
parts:
  - prompt: Find the expected value of $X$.
    ask: E(X)
    answer: centre
    decimals: 2
    mistakes:
      - value: mean(values)
        why: That treats the values as equally likely. Weight each by its probability.
      - value: centre / 4
        why: The probabilities already do the averaging. Do not divide again.
  - prompt: Find the variance of $X$.
    ask: var(X)
    answer: variance
    decimals: 2
    mistakes:
      - value: mean_square
        why: That is $E[X^2]$. Subtract the square of the mean.
      - value: mean_square - centre
        why: Square the mean before subtracting it.
      - value: sqrt(variance)
        why: That is the standard deviation.
solution: |
  An expectation weights each value by its probability. The variance is the mean square less the squared mean.
  $$E[X] = \var{centre | work}$$
  $$E[X^2] = \var{mean_square | work}$$
  $$\operatorname{Var}(X) = \var{variance | work}$$
  In the long run $X$ averages \var{centre}, and typically strays from that by the standard deviation, \var{sd(X) | round(2)}.
