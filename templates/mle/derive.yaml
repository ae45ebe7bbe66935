title: Deriving an estimator from a density
level: 3
params:
  n: between(3, 5)
  t: between(1.5, 4, 0.5)
symbols: {n: n, t: '\theta'}
checks:
  loglik: log_likelihood(theta=t)
  derivative: slope(log_likelihood(), over=theta, at=t)
cases:
  - params:
      data: draws(n, between(0.45, 0.95, 0.05))
      shift: between(0, 3)
    model:
      theta: unknown(-shift, inf)
      Sample: observed(custom((theta + shift) * x**(theta + shift - 1), 0, 1), data)
    symbols: {logs: '\sum \ln x_i'}
    steps:
      logs: sum(log(x) for x in data)
      loglik: n * log(t + shift) + (t + (shift - 1)) * logs
      derivative: n / (t + shift) + logs
      estimate: -(n / logs) - shift
      without_n: -(1 / logs) - shift
      upside_down: -(logs / n) - shift
      wrong_sign: n / logs - shift
    question: |
      The values $x_1, \dots, x_n$ are independent, each with density
      \block{if shift == 0}
      $$f(x) = \theta x^{\theta - 1}, \quad 0 < x < 1.$$
      \block{else}
      $$f(x) = (\theta + \var{shift})\,x^{\theta \var{["", "", "+ 1", "+ 2"][shift]}}, \quad 0 < x < 1.$$
      \block{endif}
  - params:
      start: between(2, 6)
      data: draws(n, start * between(1.1, 2, 0.1))
    model:
      theta: unknown(0, inf)
      Sample: observed(custom(theta * (start / x)**theta / x, start, inf), data)
    symbols: {logs: '\sum \ln x_i'}
    steps:
      logs: sum(log(x) for x in data)
      loglik: n * log(t) + n * t * log(start) - (t + 1) * logs
      derivative: n / t + n * log(start) - logs
      estimate: n / (logs - n * log(start))
      without_n: 1 / (logs - log(start))
      upside_down: (logs - n * log(start)) / n
      wrong_sign: n / (n * log(start) - logs)
    question: |
      The values $x_1, \dots, x_n$ are independent, each with density
      $$f(x) = \frac{\theta \cdot \var{start}^\theta}{x^{\theta + 1}}, \quad x \ge \var{start}.$$
  - params:
      k: between(2, 5)
      data: draws(n, between(0.5, 1.5, 0.1))
      below: k - 1
    model:
      theta: unknown(0, inf)
      Sample: observed(custom(k * theta * x**below * exp(-theta * x**k), 0, inf), data)
    symbols: {logs: '\sum \ln x_i', powers: '\sum x_i^\var{k}'}
    steps:
      logs: sum(log(x) for x in data)
      powers: sum(x**k for x in data)
      loglik: n * log(k * t) + (k - 1) * logs - t * powers
      derivative: n / t - powers
      estimate: n / powers
      without_n: 1 / powers
      upside_down: powers / n
      wrong_sign: -(n / powers)
    question: |
      The values $x_1, \dots, x_n$ are independent, each with density
      $$f(x) = \var{k}\theta x^{\var{below | coef}} e^{-\theta x^\var{k}}, \quad x > 0.$$
  - params:
      k: between(2, 5)
      data: draws(n, between(0.5, 4, 0.5))
      below: k - 1
      divisor: factorial(k - 1)
    model:
      theta: unknown(0, inf)
      Sample: observed(custom(x**below * exp(-x / theta) / (divisor * theta**k), 0, inf), data)
    symbols: {logs: '\sum \ln x_i', total: '\sum x_i'}
    steps:
      logs: sum(log(x) for x in data)
      total: sum(data)
      loglik: (k - 1) * logs - total / t - k * n * log(t) - n * log(divisor)
      derivative: total / t**2 - k * n / t
      estimate: total / (k * n)
      without_n: total / k
      upside_down: k * n / total
      wrong_sign: -(total / (k * n))
    question: |
      The values $x_1, \dots, x_n$ are independent, each with density
      $$f(x) = \frac{x^{\var{below | coef}} e^{-x/\theta}}{\var{divisor | coef}\theta^\var{k}}, \quad x > 0.$$
  - params:
      centre: between(1, 5)
      data: draws(n, centre + one_of(-3, -2, 1.5, 2.5, 4))
    model:
      theta: unknown(0, inf)
      Sample: observed(normal(centre, sqrt(theta)), data)
    symbols: {squares: '\sum (x_i - \var{centre})^2'}
    steps:
      squares: sum((x - centre)**2 for x in data)
      loglik: -(n / 2) * log(2 * pi * t) - squares / (2 * t)
      derivative: squares / (2 * t**2) - n / (2 * t)
      estimate: squares / n
      without_n: squares
      upside_down: n / squares
      wrong_sign: -(squares / n)
    question: |
      The values $x_1, \dots, x_n$ are independent, each with density
      $$f(x) = \frac{1}{\sqrt{2\pi\theta}} \exp\left(-\frac{(x - \var{centre})^2}{2\theta}\right).$$
parts:
  - prompt: Find the maximum-likelihood estimate of $\theta$, in terms of $n$ and the $x_i$. Allow every $\theta$ for which $f$ is a density.
    kind: formula
    ask: argmax(theta)
    answer: estimate
    mistakes:
      - value: without_n
        why: The factors that hold only $\theta$ appear once for each value, so their log is multiplied by $n$.
      - value: upside_down
        why: The fraction was turned over in solving for $\theta$.
      - value: wrong_sign
        why: A sign was lost in moving a term across the equation.
solution: |
  Take logs to turn the product of densities into a sum, the log-likelihood $\ell$. Then find where its slope is zero.
  $$\ell(\theta) = \var{loglik | formula}$$
  $$\ell'(\theta) = \var{derivative | formula}$$
  The slope is zero at
  $$\hat\theta = \var{estimate | formula}$$
  It is positive below this value and negative above it, so this is the maximum.
