title: Fitting an exponential rate
level: 1
stories:
  - {measure: lengths, things: gaps between calls to a help desk, unit: minutes, per: minute}
  - {measure: lifetimes, things: pumps, unit: months, per: month}
  - {measure: lengths, things: spells between crashes of a server, unit: days, per: day}
params:
  n: between(4, 6)
  times: draws(n, one_of(between(1, 6), between(2, 12), between(6, 28)))
model:
  λ: unknown(0, inf)
  Sample: observed(exponential(λ), times)
steps:
  total: sum(times)
  estimate: n / total
question: |
  You record the \var{measure} of \var{n} \var{things}, in \var{unit}: \var{times | words}. Model them as independent, with density
  $\var{density_formula(Sample, letter="t")}$ for $\var{density_range(Sample, letter="t")}$.
parts:
  - prompt: Find the maximum-likelihood estimate of the rate $\lambda$, per \var{per}.
    ask: argmax(λ)
    answer: estimate
    decimals: 3
    mistakes:
      - value: total / n
        why: That is the mean time, which estimates $1/\lambda$. The rate is its reciprocal.
      - value: mean([1 / t for t in times])
        why: That averages the reciprocals. Take the reciprocal of the average.
      - value: 1 / total
        why: That counts one event in the total time. There were \var{n}.
solution: |
  For $n$ times $t_i$, the log-likelihood is $n\ln\lambda - \lambda\sum t_i$, whose slope $n/\lambda - \sum t_i$ is zero at $n/\sum t_i$.
  $$\sum t_i = \var{total | work}$$
  $$\hat\lambda = \var{estimate | work}$$
  \var{likelihood_curve(λ, label="λ")}
  A rate is events divided by time: \var{n} events in \var{total} \var{unit}.
