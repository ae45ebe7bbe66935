title: A 95% confidence interval for a mean
level: 2
stories:
  - {units: light bulbs, quantity: life, unit: hours, average: 'between(900, 1400, 10)', sigma: 'between(60, 150, 10)'}
  - {units: newborns, quantity: weight, unit: grams, average: 'between(3200, 3600, 10)', sigma: 'between(350, 550, 50)'}
  - {units: sessions in an app, quantity: length, unit: seconds, average: 'between(120, 260, 5)', sigma: 'between(30, 80, 10)'}
params:
  average: 100
  sigma: 10
  n: one_of(36, 40, 50, 64, 80, 100, 150, 200)
  z: 1.96
  upper: one_of(True, False)
model:
  Average: mean_of(normal(average, sigma), n)
steps:
  error: sigma / sqrt(n)
  margin: z * error
  end: average + margin if upper else average - margin
question: |
  A sample of \var{n} \var{units}, chosen independently at random, has a mean \var{quantity} of \var{average} \var{unit}. The population's
  standard deviation is known to be \var{sigma} \var{unit}. Treat the sample mean as normal. A normal variable
  lies within \var{z} standard deviations of its mean 95% of the time.
parts:
  - prompt: Find the \var{"upper" if upper else "lower"} end of the two-sided 95% confidence interval for the population's mean \var{quantity}, in \var{unit}.
    ask: E(Average) + (z if upper else -z) * sd(Average)
    answer: end
    decimals: 1
    mistakes:
      - value: average + (z if upper else -z) * sigma
        why: That range is for single \var{units}. The interval for the mean uses $\sigma/\sqrt{n}$.
      - value: average + (error if upper else -error)
        why: One standard error each way covers only about 68%. Multiply it by \var{z}.
      - value: average + (z if upper else -z) * sigma / n
        why: The standard error is $\sigma/\sqrt{n}$, not $\sigma/n$.
solution: |
  The sample mean lands within \var{z} standard errors of the true mean 95% of the time, so go that far each way.
  For $n$ values with standard deviation $\sigma$, the mean's standard error is $\sigma/\sqrt{n}$:
  $$\mathrm{SE} = \var{error | work}$$
  $$\text{margin} = \var{margin | work}$$
  $$\text{\var{"upper" if upper else "lower"} end} = \var{end | work}$$
  Of intervals made this way, 95% hold the true mean. The interval says little about single \var{units}.
