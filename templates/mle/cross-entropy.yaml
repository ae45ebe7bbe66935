title: Log-likelihood and cross-entropy of predictions
level: 2
stories:
  - {unit: Email, units: emails, claim: is spam}
  - {unit: Scan, units: scans, claim: shows a fracture}
  - {unit: Loan, units: loans, claim: will default}
params:
  labels: shuffled([1, 0, one_of(0, 1), one_of(0, 1)])
  predictions: '[between(0.35, 0.95, 0.05) if y else between(0.05, 0.65, 0.05) for y in labels]'
  n: len(labels)
model:
  Sample: observed([bernoulli(p) for p in predictions], labels)
steps:
  loglik: sum(log(p if y else 1 - p) for p, y in zip(predictions, labels))
  loss: -loglik / n
question: |
  For \var{n} \var{units}, sampled independently, a classifier gives the probability that each \var{claim}. The true label is 1 if so, and 0 if not.
  \var{data_table([unit, range(1, 5)], ["Predicted", predictions], ["True label", labels])}
parts:
  - prompt: Find the log-likelihood of the true labels under these predictions, using natural logs.
    ask: log_likelihood()
    answer: loglik
    decimals: 3
    mistakes:
      - value: sum(log(p) for p in predictions)
        why: Where the label is 0, the probability given to it is 1 minus the prediction.
      - value: sum(log(p) for p, y in zip(predictions, labels) if y)
        why: That leaves out the cases whose label is 0. They count too.
      - value: loglik / log(10)
        why: That uses logs to base 10.
  - prompt: Find the mean cross-entropy loss of these predictions, using natural logs.
    ask: -log_likelihood() / n
    answer: loss
    decimals: 3
    mistakes:
      - value: -loglik
        why: That is the total loss. Divide by \var{n} for the mean.
      - value: -loss
        why: The loss is minus the log-likelihood, so it is positive.
      - value: mean([(p - y)**2 for p, y in zip(predictions, labels)])
        why: That is the mean squared error, which belongs to Gaussian noise.
solution: |
  The log-likelihood $\ell$ adds the logs of the probabilities given to what really happened.
  $$\ell = \var{loglik | work}$$
  Cross-entropy is the same quantity with its sign changed, per case:
  $$\text{loss} = \var{loss | work}$$
  So minimising cross-entropy is maximising likelihood.
