title: The loss that a noise model implies
level: 2
# Each loss is tried on hidden data. The right one changes between two fits just as the
# negative log-likelihood does.
params:
  ys: shuffled([0, 1, 1, one_of(0, 1)])
  xs: distinct(4, [0.4, 0.55, 0.7, 0.85, 1])
  before: '[0.3 * x for x in xs]'
  after: '[0.8 * x for x in xs]'
steps:
  squared: sum((y - a)**2 - (y - b)**2 for y, a, b in zip(ys, before, after)) / 2
  absolute: sum(abs(y - a) - abs(y - b) for y, a, b in zip(ys, before, after))
  entropy: sum(y * log(b / a) + (1 - y) * log((1 - b) / (1 - a)) for y, a, b in zip(ys, before, after))
  counting: sum(a - b + y * log(b / a) for y, a, b in zip(ys, before, after))
cases:
  - params:
      setting: one_of("house prices", "daily temperatures", "the weights of parcels")
      assumption: '"each $y_i$ is $m_i$ plus normal noise, with mean 0 and the same variance for every $i$"'
      term: '"\\frac{(y_i - m_i)^2}{2\\sigma^2}"'
      lesson: '"Here $\\sigma^2$ is the variance of the noise. Only the squared error changes with the prediction."'
    model:
      w: unknown(0, 1)
      Sample: observed([normal(w * x, 1) for x in xs], ys)
    steps: {gain: squared}
  - params:
      setting: one_of("journey times", "sensor readings", "daily sales")
      assumption: '"each $y_i$ is $m_i$ plus Laplace noise, with mean 0 and the same scale for every $i$"'
      term: '"\\frac{\\lvert y_i - m_i \\rvert}{b}"'
      lesson: '"Here $b$ is the scale of the noise. Its tails are heavier than a Gaussian''s, so a large error is punished less."'
    model:
      w: unknown(0, 1)
      Sample: observed([laplace(w * x, 1) for x in xs], ys)
    steps: {gain: absolute}
  - params:
      setting: one_of("clicks on adverts", "loan defaults", "test results")
      assumption: '"each $y_i$ is 1 with probability $m_i$, and otherwise 0"'
      term: '"-y_i \\ln m_i - (1 - y_i)\\ln(1 - m_i)"'
      lesson: '"This is the cross-entropy loss of logistic regression."'
    model:
      w: unknown(0, 1)
      Sample: observed([bernoulli(w * x) for x in xs], ys)
    steps: {gain: entropy}
  - params:
      setting: one_of("hourly arrivals", "insurance claims", "faults in cables")
      assumption: '"each $y_i$ is a Poisson count with mean $m_i$"'
      term: '"m_i - y_i \\ln m_i"'
      lesson: '"The term $\\ln y_i!$ drops out, because no prediction changes it."'
    model:
      w: unknown(0, 1)
      Sample: observed([poisson(w * x) for x in xs], ys)
    steps: {gain: counting}
question: |
  A model of \var{setting} makes a prediction $m_i$ for each observation $y_i$. Assume that the observations are
  independent, and that \var{assumption}.
parts:
  - prompt: Minimising which loss gives the maximum-likelihood fit?
    ask: log_likelihood(w=0.8) - log_likelihood(w=0.3)
    answer: gain
    choices:
      - value: squared
        text: $\sum (y_i - m_i)^2$
        why: Squared error comes from Gaussian noise.
      - value: absolute
        text: $\sum \lvert y_i - m_i \rvert$
        why: Absolute error comes from Laplace noise.
      - value: entropy
        text: $-\sum [y_i \ln m_i + (1 - y_i)\ln(1 - m_i)]$
        why: Cross-entropy comes from yes-or-no outcomes.
      - value: counting
        text: $\sum (m_i - y_i \ln m_i)$
        why: That loss comes from Poisson counts.
solution: |
  A loss is a negative log-likelihood with its constants dropped. Each observation, with density or probability $p(y_i)$, contributes
  $$-\ln p(y_i) = \var{term} + \text{constant}$$
  \var{lesson}
  Adding up the terms gives the loss; a positive constant factor does not move its minimum.
