title: Poisson counts in a window
level: 2
stories:
  - {events: calls, source: A help desk gets, per: an hour, span: 'one_of(6, 12, 15, 18, 24, 30, 36, 45)', unit: minutes, base: 60, rate: 'between(2, 24)', window: a period of}
  - {events: flaws, source: A cable has, per: per 100 metres, span: 'one_of(20, 30, 40, 50, 60, 80, 120, 150, 200)', unit: metres, base: 100, rate: 'between(1.5, 10, 0.5)', window: a length of}
  - {events: alerts, source: A server raises, per: a day, span: 'one_of(3, 6, 12, 18, 36)', unit: hours, base: 24, rate: 'between(2, 18)', window: a period of}
params:
  rate: 1
  span: 1
  k: between(2, 6)
model:
  X: poisson(rate * span / base)
steps:
  expected: rate * span / base
  exactly: exp(-expected) * expected**k / factorial(k)
  some: 1 - exp(-expected)
require:
  - 0.6 <= expected <= 4 and expected != 1 and 100 * expected == floor(100 * expected)
  - exactly >= 0.02
question: |
  \var{source} \var{rate} \var{events} \var{per} on average. They occur one at a time, independently, and at a steady rate. Consider \var{window} \var{span} \var{unit}.
parts:
  - prompt: What is the probability of exactly \var{k} \var{events} in those \var{span} \var{unit}?
    ask: P(X == k)
    answer: exactly
    decimals: 3
    mistakes:
      - value: exp(-rate) * rate**k / factorial(k)
        why: That uses the rate as given. Scale it to \var{span} \var{unit} first.
      - value: exactly * factorial(k)
        why: The factorial in the denominator is missing.
  - prompt: What is the probability of one or more \var{events} in those \var{span} \var{unit}?
    ask: P(X >= 1)
    answer: some
    decimals: 3
    mistakes:
      - value: 1 - some
        why: That is the chance of none.
      - value: expected * exp(-expected)
        why: That is the chance of exactly one, and leaves out two or more.
solution: |
  Events that come independently at a steady rate give a Poisson count $X$. First scale the rate to find its mean: $\lambda = \var{expected | work}$.
  $$P(X = \var{k}) = \var{exactly | work}$$
  "One or more" is the complement of none:
  $$P(X \ge 1) = \var{some | work}$$
  \var{pmf_bars(X, highlight=X == k)}
