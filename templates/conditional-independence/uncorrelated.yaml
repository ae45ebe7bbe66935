title: Uncorrelated is weaker than independent
level: 2
stories:
  - {x: the speed setting of a machine, y: it needs oiling within a week}
  - {x: the dose level of a drug, y: the patient improves}
  - {x: the number of pictures on a page, y: the visitor scrolls to the end}
params:
  middle: between(2, 6)
  values: '[middle - 1, middle, middle + 1]'
  side: one_of(0.1, 0.2, 0.3, 0.4)
  rate: between(0.2, 0.7, 0.1)
  # Flat is independent; a bump is uncorrelated but dependent; a tilt is correlated.
  bump: one_of(-0.1, 0.1, 0.2)
  pattern: one_of([0, 0, 0], one_of([0, bump, 0], [bump, 0, bump]), one_of([0, 0, bump], [bump, 0, 0]))
  weights: '[side, 1 - 2 * side, side]'
  ones: '[weight * (rate + change) for weight, change in zip(weights, pattern)]'
  zeros: '[weight - one for weight, one in zip(weights, ones)]'
model:
  Y, X: joint([zeros, ones], [[0, 1], values])
steps:
  columns: '[zero + one for zero, one in zip(zeros, ones)]'
  mean_x: sum(x * column for x, column in zip(values, columns))
  mean_y: sum(ones)
  mean_xy: sum(x * one for x, one in zip(values, ones))
  covariance: mean_xy - mean_x * mean_y
  rates: '[one / column for one, column in zip(ones, columns)]'
  flat: rates[0] == rates[1] and rates[1] == rates[2]
  verdict: '"independent" if flat else "uncorrelated" if covariance == 0 else "correlated"'
checks:
  covariance: cov(X, Y)
question: |
  $X$ is \var{x}. $Y$ is 1 if \var{y}, and 0 otherwise. This is their joint distribution.
  \var{probability_table(Y, X)}
parts:
  - prompt: Find $E[XY]$.
    ask: E(X * Y)
    answer: mean_xy
    decimals: 3
    mistakes:
      - value: mean_y
        why: That is $E[Y]$. Multiply each cell in the row $Y = 1$ by its value of $X$.
      - value: mean_x
        why: That is $E[X]$. Where $Y$ is 0 the product is 0, so that row adds nothing.
      - value: sum(x * rate for x, rate in zip(values, rates))
        why: That weights each value of $X$ by $P(Y = 1 \mid X)$. The weights are the joint probabilities.
  - prompt: Which describes $X$ and $Y$?
    ask: '"independent" if independent(X, Y) else "uncorrelated" if cov(X, Y) == 0 else "correlated"'
    answer: verdict
    choices:
      - value: '"independent"'
        text: Independent, and so uncorrelated
        why: |
          \block{if covariance == 0}
          Zero covariance rules out only a straight-line link. The chance of $Y = 1$ still depends on $X$.
          \block{else}
          Independent variables have zero covariance, and these do not.
          \block{endif}
      - value: '"uncorrelated"'
        text: Uncorrelated, but dependent
        why: |
          \block{if flat}
          The cells in a row differ only because the values of $X$ are not equally likely. Compare $P(Y = 1 \mid X)$.
          \block{else}
          $E[XY]$ differs from $E[X]\,E[Y]$, so the covariance is not zero.
          \block{endif}
      - value: '"correlated"'
        text: Correlated, and so dependent
        why: $E[XY]$ equals $E[X]\,E[Y]$ here, so the covariance is zero.
solution: |
  Covariance detects only a straight-line link; independence rules out any link.
  $$E[X] = \var{mean_x | work}$$
  $$E[Y] = \var{mean_y | work}$$
  $$E[XY] = \var{mean_xy | work}$$
  $$\operatorname{cov}(X, Y) = \var{covariance | work}$$
  Column by column, $P(Y = 1 \mid X)$ is $\var{rates[0] | work}$, $\var{rates[1] | work}$ and $\var{rates[2] | work}$.
  \block{if flat}
  These are equal, so the variables are independent.
  \block{elif covariance == 0}
  These differ, so the variables are dependent, although they are uncorrelated.
  \block{else}
  These differ, so the variables are dependent, as the covariance already shows.
  \block{endif}
