title: At most, and more than
level: 2
stories:
  - {units: loans, each: Each defaults, some: default}
  - {units: chips in a batch, each: Each fails a test, some: fail}
  - {units: booked passengers, each: Each misses the flight, some: miss the flight, p: 'between(0.04, 0.16, 0.005)'}
params:
  p: between(0.04, 0.30, 0.01)
  n: between(6, 25)
  k: one_of(2, 2, 3)
  more: one_of(True, False)
model:
  X: binomial(n, p)
steps:
  terms: '[comb(n, i) * p**i * (1 - p)**(n - i) for i in range(k + 1)]'
  at_most: sum(terms)
  chance: 1 - at_most if more else at_most
require:
  - 0.05 <= chance <= 0.95
question: |
  There are \var{n} \var{units}. \var{each} with probability \var{p}, independently of the others.
parts:
  - prompt: What is the probability that \var{"more than" if more else "at most"} \var{k} of them \var{some}?
    ask: P(X > k if more else X <= k)
    answer: chance
    decimals: 3
    mistakes:
      - value: chance + terms[k] if more else chance - terms[k]
        why: Exactly \var{k} is on the wrong side. It belongs to "at most \var{k}", not to "more than \var{k}".
      - value: chance + terms[0] if more else chance - terms[0]
        why: The sum up to \var{k} starts at 0, not at 1.
      - value: 1 - chance
        why: That is the opposite event.
solution: |
  The number $X$ that \var{some} is binomial. Add the few terms from 0 to \var{k}\var{", then take the complement" if more}.
  \block{for i in range(len(terms))}
  $$P(X = \var{i}) = \var{terms[i] | work}$$
  \block{endfor}
  $$P(X \le \var{k}) = \var{at_most | work}$$
  \block{if more}
  $$P(X > \var{k}) = \var{chance | work}$$
  \block{endif}
  \var{pmf_bars(X, highlight=X > k if more else X <= k)}
