title: Uncorrelated is weaker than independent
level: 2
stories:
  - {x: the speed setting of a machine, y: its output is faulty}
  - {x: the dose level of a drug, y: the patient improves}
  - {x: the number of adverts on a page, y: the visitor clicks one}
params:
  middle: between(2, 6)
  values: [middle - 1, middle, middle + 1]
  side: one_of(0.1, 0.2, 0.3, 0.4)
  rate: between(0.2, 0.7, 0.1)
  # Flat is independent; a bump is uncorrelated but dependent; a tilt is correlated.
  bump: one_of(-0.1, 0.1, 0.2)
  pattern: one_of([0, 0, 0], one_of([0, bump, 0], [bump, 0, bump], [0, 0, bump]))
  weights: [side, 1 - 2 * side, side]
  ones: [weight * (rate + change) for weight, change in zip(weights, pattern)]
  zeros: [weight - one for weight, one in zip(weights, ones)]
model:
  Y, X: joint([zeros, ones], [[0, 1], values])
steps:
  columns: [zero + one for zero, one in zip(zeros, ones)]
  mean_x: sum(x * column for x, column in zip(values, columns))
  mean_y: sum(ones)
  mean_xy: sum(x * one for x, one in zip(values, ones))
  covariance: mean_xy - mean_x * mean_y
  rates: [one / column for one, column in zip(ones, columns)]
  flat: rates[0] == rates[1] and rates[1] == rates[2]
question: |
  $X$ is \var{x}. $Y$ is 1 if \var{y}, and 0 otherwise. This is their joint distribution.
  \var{probability_table(Y, X)}
parts:
  - prompt: Find the covariance of $X$ and $Y$.
    ask: cov(X, Y)
    answer: covariance
    decimals: 3
    mistakes:
      - value: mean_xy
        why: That is $E[XY]$. Subtract $E[X]\,E[Y]$.
      - value: mean_xy - mean_x - mean_y
        why: Subtract the product of the two means, not their sum.
  - prompt: Are $X$ and $Y$ independent?
    ask: independent(X, Y)
    answer: flat
    mistakes:
      - value: not flat
        why: |
          \block{if flat}
          The cells differ only because the values of $X$ are not equally likely. Compare $P(Y = 1 \mid X)$.
          \block{elif covariance == 0}
          Zero covariance rules out only a straight-line link. The chance of $Y = 1$ still depends on $X$.
          \block{else}
          Independent variables have zero covariance, and these do not.
          \block{endif}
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
