title: Fitting a chance from the tries until success
level: 2
stories:
  - {setting: a device retries a connection until it succeeds, runs: occasions, tries: attempts, chance: Each attempt succeeds}
  - {setting: a seller phones customers until one buys, runs: days, tries: calls, chance: Each call ends in a sale}
  - {setting: an inspector tests parts until one fails, runs: shifts, tries: tests, chance: Each test finds a failure}
params:
  n: between(4, 6)
  counts: draws(n, one_of(between(1, 3), between(1, 6), between(3, 12)))
model:
  p: unknown(0, 1)
  Sample: observed(geometric(p), counts)
steps:
  total: sum(counts)
  estimate: n / total
require:
  - total > n + 2
question: |
  On each of \var{n} \var{runs}, \var{setting}. The numbers of \var{tries}, including the final one, are \var{counts | words}.
  \var{chance} independently, with the same unknown probability $p$.
parts:
  - prompt: Find the maximum-likelihood estimate of $p$.
    ask: argmax(p)
    answer: estimate
    decimals: 3
    mistakes:
      - value: n / (total + n)
        why: That treats each number as the failures only. The last try is already counted.
      - value: mean([1 / k for k in counts])
        why: That averages a separate estimate from each run. Pool all the \var{tries} instead.
      - value: total / n
        why: That is the mean number of \var{tries}, which estimates $1/p$.
solution: |
  A run of $k$ tries has probability $(1 - p)^{k - 1}p$, so the likelihood is $p^n(1 - p)^{T - n}$, for $n$ runs with $T$ tries in all.
  That is the likelihood of $n$ successes in $T$ trials, which peaks at $n/T$.
  $$T = \var{total | work}$$
  $$\hat{p} = \var{estimate | work}$$
  The rule for stopping does not change the estimate: it is still successes over tries.
