title: Mean and variance of a linear combination
level: 2
stories:
  - {x: the energy that a farm sells in a week (in MWh), y: the energy that it buys, w: Its balance}
  - {x: the reading of one sensor, y: the reading of a second, w: A controller's output}
  - {x: a player's score in one game, y: a rival's score in another, w: A rating}
params:
  means: '[between(12, 30), between(8, 20)]'
  sds: distinct(2, range(2, 7))
  a: between(2, 5)
  b: between(2, 4)
  c: between(5, 30, 5)
model:
  X: normal(means[0], sds[0])
  Y: normal(means[1], sds[1])
  W: a * X - b * Y + c
steps:
  centre: a * means[0] - b * means[1] + c
  variance: a**2 * sds[0]**2 + b**2 * sds[1]**2
  spread: sqrt(variance)
question: |
  $X$ is \var{x}, with mean \var{means[0]} and standard deviation \var{sds[0]}. $Y$ is \var{y}, with mean \var{means[1]} and standard
  deviation \var{sds[1]}. They are independent. \var{w} is $W = \var{a}X - \var{b}Y + \var{c}$.
parts:
  - prompt: Find the mean of $W$.
    ask: E(W)
    answer: centre
    decimals: 0
    mistakes:
      - value: centre - c
        why: The constant shifts the mean. It is only the spread that it leaves alone.
      - value: a * means[0] + b * means[1] + c
        why: Means keep their signs. The minus sign drops out only from the variance, where the coefficient is squared.
  - prompt: Find the standard deviation of $W$.
    ask: sd(W)
    answer: spread
    decimals: 2
    mistakes:
      - value: a * sds[0] + b * sds[1]
        why: For independent variables it is the variances that add. Add those, then take the root.
      - value: sqrt(abs(a**2 * sds[0]**2 - b**2 * sds[1]**2))
        why: Subtracting an independent quantity adds noise, so the variances add.
      - value: sqrt(a * sds[0]**2 + b * sds[1]**2)
        why: A coefficient is squared when it comes out of a variance.
      - value: variance
        why: That is the variance. Take its square root.
solution: |
  Means follow the formula as it stands.
  $$E[W] = \var{centre | work}$$
  For independent variables, variances add, each times its coefficient squared. The sign and the constant drop out.
  $$\operatorname{Var}(W) = \var{variance | work}$$
  $$\operatorname{sd}(W) = \var{spread | work}$$
