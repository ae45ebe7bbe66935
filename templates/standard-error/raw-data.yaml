title: Standard error from raw data
level: 2
stories:
  - {source: A model is trained with, things: independent random seeds. Its test scores are, centre: 'between(70, 88)'}
  - {source: A chemist makes, things: 'independent batches of a compound. In grams, the yields are', centre: 'between(60, 110)'}
  - {source: A nurse takes the pulse of, things: 'patients chosen at random. In beats per minute, the rates are', centre: 'between(64, 84)'}
params:
  centre: 50
  n: one_of(4, 5)
  data: draws(n, centre + between(-5, 5))
model:
  X: empirical(data)
  # The sample variance is half the mean squared gap between two different data points.
  I: categorical(range(n))
  J: categorical(range(n))
  # Dividing by n - 1 and then by n is the same as averaging n - 1 draws from the data.
  Average: mean_of(X, n - 1)
steps:
  average: sum(data) / n
  squares: sum((x - average)**2 for x in data)
  s: sqrt(squares / (n - 1))
  error: s / sqrt(n)
require:
  - squares >= 8
  - 2 * average == floor(2 * average)
question: |
  \var{source} \var{n} \var{things} \var{data | words}.
parts:
  - prompt: Find the sample standard deviation, with divisor $n - 1$.
    ask: sqrt(E((data[I] - data[J])**2 / 2, given=I != J))
    answer: s
    decimals: 2
    mistakes:
      - value: sqrt(squares / n)
        why: That divides by $n$. Deviations from the sample's own mean run small, and $n - 1$ allows for that.
      - value: squares / (n - 1)
        why: That is the sample variance. Take its square root.
  - prompt: Estimate the standard error of the mean of these values, taking the sample variance to have divisor $n - 1$.
    ask: sd(Average)
    answer: error
    decimals: 2
    mistakes:
      - value: s / n
        why: Divide the standard deviation by $\sqrt{n}$, not by $n$.
      - value: s
        why: That is the spread of single values, not of their mean.
      - value: s / sqrt(n - 1)
        why: The divisor $n - 1$ is used once, inside $s$. The standard error then divides by $\sqrt{n}$.
solution: |
  Estimate the standard deviation by $s$, from the $n$ values and their mean $\bar{x}$. Then divide by $\sqrt{n}$.
  $$\bar{x} = \var{average | work}$$
  The squared deviations add up to $\var{squares | work}$.
  $$s = \var{s | work}$$
  $$\mathrm{SE} = \var{error | work}$$
  Report the mean as \var{average}, give or take \var{error}.
