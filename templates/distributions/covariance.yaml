title: Covariance and correlation from a joint table
level: 3
stories:
  - {x: the number of adverts that a visitor sees, y: the number of items bought}
  - {x: the number of warnings that a machine gives in a week, y: the number of stoppages}
  - {x: the number of drugs that a patient takes, y: the number of symptoms that the patient reports}
params:
  xs: one_of([0, 1], [1, 2])
  ys: '[0, 1, 2]'
  cells: split(1, 6, 0.05)
model:
  X, Y: joint(cells, [xs, ys])
steps:
  rows: '[sum(cells[:3]), sum(cells[3:])]'
  columns: '[cells[j] + cells[j + 3] for j in range(3)]'
  mean_x: sum(x * p for x, p in zip(xs, rows))
  mean_y: sum(y * p for y, p in zip(ys, columns))
  mean_xy: sum(xs[i] * ys[j] * cells[3 * i + j] for i in range(2) for j in range(1, 3) if xs[i] != 0)
  covariance: mean_xy - mean_x * mean_y
  var_x: sum(x**2 * p for x, p in zip(xs, rows)) - mean_x**2
  var_y: sum(y**2 * p for y, p in zip(ys, columns)) - mean_y**2
  correlation: covariance / sqrt(var_x * var_y)
require:
  - abs(covariance) >= 0.05
question: |
  $X$ is \var{x}, and $Y$ is \var{y}. This is their joint distribution.
  \var{probability_table(X, Y, totals=True)}
parts:
  - prompt: Find the covariance of $X$ and $Y$.
    ask: cov(X, Y)
    answer: covariance
    decimals: 4
    mistakes:
      - value: mean_xy
        why: That is $E[XY]$. Subtract $E[X]\,E[Y]$.
      - value: 0
        why: $E[XY]$ equals $E[X]\,E[Y]$ only for uncorrelated variables. Find it from the cells, not the totals.
  - prompt: Find the correlation of $X$ and $Y$.
    ask: corr(X, Y)
    answer: correlation
    decimals: 3
    mistakes:
      - value: covariance / (var_x * var_y)
        why: Divide by the standard deviations, not the variances.
      - value: covariance
        why: That is the covariance, which still carries the variables' units.
solution: |
  Covariance compares the mean of the product with the product of the means.
  $$E[X] = \var{mean_x | work}$$
  $$E[Y] = \var{mean_y | work}$$
  $$E[XY] = \var{mean_xy | work}$$
  $$\operatorname{cov}(X, Y) = \var{covariance | work}$$
  Correlation divides it by both standard deviations.
  $$\operatorname{Var}(X) = \var{var_x | work}$$
  $$\operatorname{Var}(Y) = \var{var_y | work}$$
  $$\operatorname{corr}(X, Y) = \var{correlation | work}$$
  A correlation lies between −1 and 1. This one is \var{"positive" if correlation > 0 else "negative"}, so larger $X$ tends to go with \var{"larger" if correlation > 0 else "smaller"} $Y$.
