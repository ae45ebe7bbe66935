title: From a CDF to probabilities
level: 1
stories:
  - {quantity: the number of items in an order, start: 1}
  - {quantity: the number of retries that a request needs, start: 0}
  - {quantity: the number of nights that a patient stays, start: 2}
params:
  values: range(start, start + 5)
  masses: '[0.04 + mass for mass in split(0.8, 5, 0.02)]'
  totals: cumulative(masses)
  one: between(1, 3)
  low: between(1, 2)
  high: low + between(1, 2)
model:
  X: categorical(values, masses)
steps:
  single: totals[one] - totals[one - 1]
  stretch: totals[high] - totals[low - 1]
question: |
  $X$ is \var{quantity}. It takes only the values in the table, which gives $F(x) = P(X \le x)$.
  \var{data_table(["$x$", values], ["$F(x)$", totals])}
parts:
  - prompt: Find $P(X = \var{values[one]})$.
    ask: P(X == values[one])
    answer: single
    decimals: 3
    mistakes:
      - value: totals[one]
        why: That is the running total up to \var{values[one]}. The probability of one value is the jump there.
      - value: totals[one + 1] - totals[one]
        why: That is the jump at the next value. Take $F(\var{values[one]})$ and subtract the entry before it.
  - prompt: Find $P(\var{values[low]} \le X \le \var{values[high]})$.
    ask: P(values[low] <= X <= values[high])
    answer: stretch
    decimals: 3
    mistakes:
      - value: totals[high] - totals[low]
        why: Subtracting $F(\var{values[low]})$ removes \var{values[low]} itself, which the range includes.
      - value: totals[high]
        why: That includes the values below \var{values[low]}.
solution: |
  $F$ is a running total, so a difference of two entries is the probability of the values above the first, up to and
  including the second.
  $$P(X = \var{values[one]}) = \var{single | work}$$
  For a range, subtract the total just before it starts:
  $$P(\var{values[low]} \le X \le \var{values[high]}) = \var{stretch | work}$$
  \var{pmf_bars(X, highlight=values[low] <= X <= values[high])}
  For a discrete variable, it matters whether an end is included.
