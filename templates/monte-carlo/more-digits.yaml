title: The samples needed for more precision
level: 2
stories:
  - {quantity: the chance that a queue overflows, samples: simulated days}
  - {quantity: an integral, samples: random points}
  - {quantity: the chance that an insurer makes a loss, samples: simulated years}
params:
  n: between(1, 15)**2 * 100
  target: one_of(0.0001, 0.0002, 0.0003, 0.0004, 0.0005, 0.0006, 0.0008, 0.001, 0.0015, 0.002)
  error: target * one_of(2, 3, 4, 5, 10, 10, 10, 20, 100)
model:
  total: unknown(1, inf, whole=True)
  Sample: normal(0, error * sqrt(n))
  Estimate: mean_of(Sample, total)
steps:
  gain: error / target
  needed: n * gain**2
require:
  # A chance p has error sqrt(p(1 - p)/n). So p must exist, and be large enough for the run to see about 9 events or more.
  - error * sqrt(n) <= 0.5 and (error * n >= 3 or quantity == "an integral")
question: |
  A simulation estimates \var{quantity} as an average over \var{n} independent \var{samples}. The estimate's standard error is \var{error}. You want a
  standard error of \var{target}.
parts:
  - prompt: How many \var{samples} do you need in all?
    ask: smallest(total, var(Estimate) <= target**2)
    answer: needed
    decimals: 0
    mistakes:
      - value: n * gain
        why: The error falls like $1/\sqrt{n}$, so square the factor by which it has to shrink.
      - value: n * sqrt(gain)
        why: That takes the root where the square is needed.
      - value: gain**2
        why: That is the factor. Multiply it by the samples that you have.
solution: |
  With a finite variance, the standard error from $n$ \var{samples} falls like $1/\sqrt{n}$. It has to shrink by a factor of $\var{gain | work}$, so
  $$n = \var{needed | work}$$
  Each further correct digit costs about 100 times as many samples.
