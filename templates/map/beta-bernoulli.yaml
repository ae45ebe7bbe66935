title: A success probability with a Beta prior
level: 1
stories:
  - {units: visitors to a new page, outcome: sign up, quantity: sign-up rate}
  - {units: patients on a new drug, outcome: recover within a week, quantity: recovery rate}
  - {units: parts from a new supplier, outcome: pass a strict test, quantity: pass rate}
params:
  a: between(2, 9)
  b: between(2, 12)
  n: between(6, 25)
  k: between(2, n - 2)
  a_power: a - 1
  b_power: b - 1
model:
  theta: beta(a_power + 1, b_power + 1)
  Sample: observed(binomial(n, theta), k)
steps:
  successes: k + (a - 1)
  failures: (n - k) + (b - 1)
  estimate: successes / (successes + failures)
  unaided: k / n
checks:
  unaided: argmax(theta, prior=False)
require:
  - abs(estimate - unaided) >= 0.03
question: |
  Of \var{n} \var{units}, sampled independently, \var{k} \var{outcome}. Your prior for the \var{quantity} $\theta$ is
  $\mathrm{Beta}(\var{a}, \var{b})$, with density proportional to $\theta^{\var{a_power | coef}}(1 - \theta)^{\var{b_power | coef}}$.
parts:
  - prompt: Find the MAP estimate of $\theta$, its most probable value given the data.
    ask: argmax(theta)
    answer: estimate
    decimals: 3
    mistakes:
      - value: unaided
        why: That is the maximum-likelihood estimate, which ignores the prior.
      - value: (k + a) / (n + a + b)
        why: That is the posterior's mean. Its peak adds one less to each count.
      - value: (a - 1) / (a + b - 2)
        why: That is the prior's peak, which ignores the data.
solution: |
  Multiplying the likelihood by the prior adds the exponents, so the prior acts as extra observations.
  $$\text{successes: } \var{successes | work}$$
  $$\text{failures: } \var{failures | work}$$
  $$\hat\theta = \var{estimate | work}$$
  \var{likelihood_curve(theta, prior=True, label="θ")}
  The data alone give \var{unaided | round(3)}. The prior pulls that towards its own peak, less so as the data grow.
