title: Fitting a success probability
level: 1
stories:
  - {units: searches, success: end in a click, failure: do not, chance: search ends in a click}
  - {units: seeds, success: sprout, failure: do not, chance: seed sprouts}
  - {units: packets sent over a weak link, success: arrive, failure: are lost, chance: packet arrives}
params:
  successes: between(4, 45)
  failures: between(4, 45)
model:
  p: unknown(0, 1)
  Sample: observed(binomial(successes + failures, p), successes)
steps:
  estimate: successes / (successes + failures)
require:
  - successes != failures
question: |
  In a sample of \var{units}, \var{successes} \var{success} and \var{failures} \var{failure}. The outcomes are independent,
  and each \var{chance} with the same unknown probability $p$.
parts:
  - prompt: Find the maximum-likelihood estimate of $p$.
    ask: argmax(p)
    answer: estimate
    decimals: 3
    mistakes:
      - value: successes / failures
        why: That is the odds, successes against failures. A probability divides by all the trials.
      - value: 1 - estimate
        why: That estimates the chance of the other outcome.
      - value: (successes + 1) / (successes + failures + 2)
        why: Adding one to each count brings in a prior. The likelihood uses the data alone.
solution: |
  Choose the $p$ that makes the data likeliest. The likelihood is proportional to
  $p^\var{successes}(1 - p)^\var{failures}$, and its log has slope zero where
  $$\frac{\var{successes}}{p} = \frac{\var{failures}}{1 - p}$$
  $$\hat{p} = \var{estimate | work}$$
  \var{likelihood_curve(p, label="p")}
  The best-fitting probability is simply the observed proportion.
