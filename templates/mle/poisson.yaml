title: Fitting a Poisson rate
level: 1
stories:
  - {counted: faults in, units: rolls of fabric, one: roll, quiet: a new roll has no faults}
  - {counted: server errors in, units: separate hours, one: hour, quiet: another hour has no errors}
  - {counted: emergency admissions on, units: nights, one: night, quiet: another night has no admissions}
params:
  n: between(5, 8)
  counts: draws(n, one_of(0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 5, 6))
model:
  rate: unknown(0, inf)
  Sample: observed(poisson(rate), counts)
  Next: poisson(rate)
steps:
  estimate: sum(counts) / n
  none_seen: exp(-estimate)
require:
  - 0.5 <= estimate <= 3.5 and estimate != 1
question: |
  The numbers of \var{counted} \var{n} \var{units} are \var{counts | words}. Model them as independent Poisson counts
  with an unknown mean $\lambda$ per \var{one}.
parts:
  - prompt: Find the maximum-likelihood estimate of $\lambda$.
    ask: argmax(rate)
    answer: estimate
    decimals: 3
    mistakes:
      - value: 1 / estimate
        why: That is upside down. A Poisson rate is events per \var{one}; the reciprocal belongs to waiting times.
      - value: sum(counts) / (n - max(count(counts, 0), 1))
        why: \var{"The zeros are data too." if 0 in counts else "A divisor of one less belongs to a sample variance."} Divide by all \var{n} \var{units}.
      - value: sum(counts)
        why: That is the total over all \var{n} \var{units}, not the rate for one.
  - prompt: Find the maximum-likelihood estimate of the probability that \var{quiet}.
    ask: at(density(Next, 0), rate=argmax(rate))
    answer: none_seen
    decimals: 3
    mistakes:
      - value: count(counts, 0) / n
        why: That is the observed share of zeros. Under the Poisson model, every count says something about $\lambda$.
      - value: 1 - none_seen
        why: That is the chance of at least one.
      - value: estimate * none_seen
        why: That is the chance of exactly one.
solution: |
  For $n$ counts $x_i$, and up to a constant, the log-likelihood is $\left(\sum x_i\right)\ln\lambda - n\lambda$. Its slope is zero at the sample mean:
  $$\hat\lambda = \var{estimate | work}$$
  To estimate anything that depends on $\lambda$, put $\hat\lambda$ in. A Poisson count $X$ is 0 with probability $e^{-\lambda}$:
  $$\hat{P}(X = 0) = \var{none_seen | work}$$
