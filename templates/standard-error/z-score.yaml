title: How many standard errors away
level: 2
stories:
  - {claim: A machine is meant to fill bottles to a mean of, unit: ml, units: bottles, mu: 'one_of(330, 500, 750)'}
  - {claim: A maker says that its batteries have a mean life of, unit: hours, units: batteries, mu: 'between(80, 160, 20)'}
  - {claim: A site is meant to have a mean load time of, unit: ms, units: page loads, mu: 'between(200, 400, 50)'}
params:
  mu: 100
  sigma: between(4, 20, 2)
  n: one_of(16, 25, 36, 40, 50, 64, 100)
  average: mu + one_of(-1, 1) * between(0.5, 6, 0.5)
model:
  Average: mean_of(normal(mu, sigma), n)
steps:
  error: sigma / sqrt(n)
  z: (average - mu) / error
require:
  - 0.4 <= abs(z) <= 4.5
question: |
  \var{claim} \var{mu} \var{unit}. The standard deviation is known to be \var{sigma} \var{unit}. A sample of \var{n} \var{units},
  chosen independently at random, averages \var{average} \var{unit}.
parts:
  - prompt: How many standard errors is this average from \var{mu} \var{unit}? Give a negative number if it is below.
    ask: (average - E(Average)) / sd(Average)
    answer: z
    decimals: 2
    mistakes:
      - value: (average - mu) / sigma
        why: That measures the gap in standard deviations of one value. An average varies less, by a factor of $\sqrt{n}$.
      - value: (average - mu) / (sigma / n)
        why: The standard error is $\sigma/\sqrt{n}$, not $\sigma/n$.
      - value: -z
        why: The sign is reversed. Subtract the stated mean from the sample's average.
solution: |
  Judge an average against the spread of averages, not of single values.
  For $n$ values with standard deviation $\sigma$, the mean's standard error is $\sigma/\sqrt{n}$:
  $$\mathrm{SE} = \var{error | work}$$
  $$z = \var{z | work}$$
  \block{if -2 < z < 2}
  A gap of less than two standard errors could easily be sampling noise. It gives little reason to doubt the stated mean,
  but does not confirm it.
  \block{else}
  Chance alone rarely gives a gap of two or more standard errors, so this casts doubt on the stated mean.
  \block{endif}
