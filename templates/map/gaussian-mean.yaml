title: A Gaussian mean with a Gaussian prior
level: 2
stories:
  - {quantity: a robot's position along a corridor, unit: cm, readings: sensor readings, prior_mean: 'between(100, 300, 20)'}
  - {quantity: a patient's true blood pressure, unit: mmHg, readings: measurements, prior_mean: 'between(115, 140, 5)'}
  - {quantity: an oven's true temperature, unit: °C, readings: probe readings, prior_mean: 'between(160, 240, 10)'}
params:
  prior_mean: 100
  prior_sd: one_of(2, 4, 5, 10)
  noise: one_of(2, 4, 5, 10)
  n: between(2, 4)
  offset: one_of(-1, 1) * between(4, 10)
  data: draws(n, prior_mean + offset + between(-3, 3))
model:
  mu: normal(prior_mean, prior_sd)
  Sample: observed(normal(mu, noise), data)
steps:
  average: sum(data) / n
  prior_weight: 1 / prior_sd**2
  data_weight: n / noise**2
  estimate: (prior_weight * prior_mean + data_weight * average) / (prior_weight + data_weight)
require:
  - 0.2 <= data_weight / prior_weight <= 10 and abs(average - prior_mean) <= 2.5 * max(prior_sd, noise)
  - data_weight != prior_weight
question: |
  Your prior for \var{quantity} is normal, with mean \var{prior_mean} and standard deviation \var{prior_sd} \var{unit}.
  You get \var{n} \var{readings}: \var{data | words} \var{unit}. Each is the true value plus independent normal noise, with mean 0 and
  standard deviation \var{noise} \var{unit}.
parts:
  - prompt: Find the MAP estimate of the true value, in \var{unit}.
    ask: argmax(mu)
    answer: estimate
    decimals: 2
    mistakes:
      - value: average
        why: That is the maximum-likelihood estimate, which ignores the prior.
      - value: (prior_weight * prior_mean + average / noise**2) / (prior_weight + 1 / noise**2)
        why: That counts the average as one reading. It carries the weight of \var{n} readings.
      - value: (data_weight * prior_mean + prior_weight * average) / (prior_weight + data_weight)
        why: The weights are swapped. The source with the smaller variance gets more weight.
solution: |
  The estimate $\hat\mu$ averages the prior mean and the sample mean $\bar{x}$, each weighted by its precision (1 over its variance).
  $$\bar{x} = \var{average | work}$$
  The prior's weight is $\var{prior_weight | work}$, and the data's is $\var{data_weight | work}$.
  $$\hat\mu = \var{estimate | work}$$
  \var{likelihood_curve(mu, prior=True, label="μ")}
  It lies between the two, nearer the \var{"sample" if data_weight > prior_weight else "prior"} mean, which has more weight. A Kalman filter makes this same update at every step.
