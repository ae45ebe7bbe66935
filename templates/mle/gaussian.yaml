title: Fitting a Gaussian's mean and variance
level: 2
stories:
  - {source: A weather station records, things: midday temperatures, unit: in °C, centre: 'between(16, 26)'}
  - {source: A lab records the weights of, things: seeds, unit: in milligrams, centre: 'between(30, 60, 5)'}
  - {source: An engineer logs, things: response times of a server, unit: in milliseconds, centre: 'between(40, 90, 10)'}
params:
  centre: 20
  n: one_of(4, 5)
  data: draws(n, centre + between(-5, 5))
model:
  mu: unknown(-inf, inf)
  variance: unknown(0, inf)
  Sample: observed(normal(mu, sqrt(variance)), data)
steps:
  average: sum(data) / n
  squares: sum((x - average)**2 for x in data)
  spread: squares / n
require:
  - spread >= 1.5
  - average != median(data)
question: |
  \var{source} \var{n} \var{things}, \var{unit}: \var{data | words}. Model them as independent draws
  from a normal distribution whose mean $\mu$ and variance $\sigma^2$ are both unknown.
parts:
  - prompt: Find the maximum-likelihood estimate of $\mu$.
    ask: argmax(mu)
    answer: average
    decimals: 2
    mistakes:
      - value: median(data)
        why: That is the median, which fits Laplace noise. Gaussian noise is fitted by the mean.
      - value: sum(data) / (n - 1)
        why: The mean divides by $n$. The divisor $n - 1$ belongs to the unbiased estimate of a variance.
  - prompt: Find the maximum-likelihood estimate of $\sigma^2$.
    ask: argmax(variance)
    answer: spread
    decimals: 2
    mistakes:
      - value: squares / (n - 1)
        why: Dividing by $n - 1$ gives the unbiased sample variance. The likelihood peaks when you divide by $n$.
      - value: sqrt(spread)
        why: That is the estimate of the standard deviation $\sigma$. The question asks for its square.
      - value: squares
        why: That is the sum of the squared deviations. The variance is their average.
solution: |
  For $n$ values $x_i$, the log-likelihood is $-\frac{n}{2}\ln(2\pi\sigma^2) - \frac{S}{2\sigma^2}$, where $S = \sum (x_i - \mu)^2$.
  It is greatest when $S$ is least, which is at the sample mean:
  $$\hat\mu = \var{average | work}$$
  There $S = \var{squares | work}$.
  Setting the slope in $\sigma^2$ to zero gives $\hat\sigma^2 = S/n$:
  $$\hat\sigma^2 = \var{spread | work}$$
  The divisor is $n$, not $n - 1$: this is the variance that fits these data best, and on average it
  understates the true one.
