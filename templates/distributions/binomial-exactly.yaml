title: Exactly k successes
level: 1
stories:
  - {units: loans, each: Each defaults, some: default, p: 'between(0.10, 0.30, 0.02)'}
  - {units: visitors, each: Each clicks an advert, some: click, p: 'between(0.15, 0.45, 0.03)'}
  - {units: seeds, each: Each sprouts, some: sprout, p: 'between(0.55, 0.90, 0.05)'}
params:
  p: 0.5
  n: between(5, 16)
  k: between(2, n - 2)
model:
  X: binomial(n, p)
steps:
  orders: comb(n, k)
  chance: orders * p**k * (1 - p)**(n - k)
require:
  - chance >= 0.02
question: |
  There are \var{n} \var{units}. \var{each} with probability \var{p}, independently of the others.
parts:
  - prompt: What is the probability that exactly \var{k} of them \var{some}?
    ask: P(X == k)
    answer: chance
    decimals: 3
    mistakes:
      - value: chance / orders
        why: That is the chance of one particular order. Multiply by the number of orders.
      - value: orders * p**k
        why: The others must not \var{some}, which brings a factor of $1 - \var{p}$ for each.
      - value: orders * p**(n - k) * (1 - p)**k
        why: The two exponents are swapped.
solution: |
  Let $X$ be the number that \var{some}. An order says which \var{k} of the \var{n} do so. All orders have the same chance,
  so count them and multiply.
  $$\text{orders} = \var{orders | work}$$
  $$P(X = \var{k}) = \var{chance | work}$$
  \var{pmf_bars(X, highlight=X == k)}
  The count is binomial. Its bars centre on the mean, \var{E(X)}.
