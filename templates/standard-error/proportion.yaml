title: Standard error of a proportion
level: 1
stories:
  - {units: visitors to a new sign-up page, outcome: sign up, quantity: sign-up rate, rate: 'between(0.06, 0.40, 0.02)'}
  - {units: test images, outcome: are labelled correctly by a classifier, quantity: accuracy, rate: 'between(0.60, 0.94, 0.02)'}
  - {units: voters in a poll, outcome: back a proposal, quantity: level of support, rate: 'between(0.30, 0.70, 0.02)'}
params:
  n: between(100, 1200, 50)
  rate: 0.5
  successes: n * rate
model:
  Success: bernoulli(successes / n)
  Share: mean_of(Success, n)
steps:
  share: successes / n
  error: sqrt(share * (1 - share) / n)
symbols: {share: '\hat{p}'}
question: |
  Of \var{n} \var{units}, sampled independently at random, \var{successes} \var{outcome}. The sample proportion is used
  to estimate the true \var{quantity}.
parts:
  - prompt: Estimate the standard error of that proportion, using the observed proportion in place of the true one.
    ask: sd(Share)
    answer: error
    decimals: 4
    mistakes:
      - value: sqrt(share * (1 - share)) / n
        why: The $n$ belongs under the square root.
      - value: share * (1 - share) / n
        why: That is the variance of the proportion. The standard error is its square root.
      - value: sqrt(share / n)
        why: One yes-or-no outcome has variance $p(1 - p)$, not $p$.
      - value: sqrt(share * (1 - share))
        why: That is the standard deviation of one outcome, not of the average of \var{n}.
solution: |
  A proportion is an average of $n$ values that are 0 or 1. Each has variance $p(1 - p)$, where $p$ is the true proportion.
  Put the observed proportion $\hat{p}$ in its place.
  $$\hat{p} = \var{share | work}$$
  $$\mathrm{SE} = \var{error | rule}$$
  A sample of this size typically misses the true \var{quantity} by \var{error}.
