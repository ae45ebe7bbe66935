title: Standard error of a mean
level: 1
stories:
  - {quantity: The weights of cereal boxes, unit: grams, units: boxes, one: box, mu: 'between(400, 750, 50)'}
  - {quantity: The response times of a server, unit: milliseconds, units: requests, one: request, mu: 'between(120, 300, 20)'}
  - {quantity: The blood pressures of a clinic's patients, unit: mmHg, units: patients, one: patient, mu: 'between(115, 140, 5)'}
params:
  mu: 100
  sigma: between(6, 24)
  n: one_of(9, 12, 16, 20, 25, 30, 36, 40, 50, 64, 80, 100, 144)
model:
  X: normal(mu, sigma)
  Average: mean_of(X, n)
steps:
  error: sigma / sqrt(n)
question: |
  \var{quantity} have mean \var{mu} and standard deviation \var{sigma}, in \var{unit}. You measure \var{n}
  \var{units}, chosen independently at random, and take the average.
parts:
  - prompt: What is the standard error of the average, in \var{unit}?
    ask: sd(Average)
    answer: error
    decimals: 2
    mistakes:
      - value: sigma / n
        why: Averaging divides the variance by $n$, so it divides the standard deviation by $\sqrt{n}$, not by $n$.
      - value: sigma
        why: That is the standard deviation for a single \var{one}. An average varies less, because highs and lows partly cancel.
      - value: sigma**2 / n
        why: That is the variance of the average. The standard error is its square root.
solution: |
  Independent errors partly cancel, so an average of $n$ values is $\sqrt{n}$ times steadier than one value, whose
  standard deviation is $\sigma$.
  $$\mathrm{SE} = \var{error | rule}$$
  The value for one \var{one} typically differs from \var{mu} by \var{sigma} \var{unit}; the average of \var{n} typically differs
  by \var{error}. More data shrinks the standard error, not the standard deviation.
