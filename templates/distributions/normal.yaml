title: Normal probabilities
level: 2
stories:
  - {quantity: The heights of adults in a town, one: a random adult's height, unit: cm, mu: 'between(162, 178)', sigma: 'one_of(5, 6, 8, 10)'}
  - {quantity: The weights of loaves from a bakery, one: a random loaf's weight, unit: grams, mu: 'between(400, 800, 50)', sigma: 'one_of(10, 15, 20, 25)'}
  - {quantity: The lives of a kind of battery, one: a random battery's life, unit: hours, mu: 'between(100, 200, 10)', sigma: 'one_of(8, 10, 12, 20)'}
params:
  mu: 100
  sigma: 10
  high: mu + sigma * between(0.2, 2.2, 0.1)
model:
  X: normal(mu, sigma)
steps:
  z: (high - mu) / sigma
  below: phi(z)
cases:
  - steps:
      chance: 1 - below
    parts:
      - prompt: What is the probability that \var{one} is more than \var{high} \var{unit}?
        ask: P(X > high)
        answer: chance
        decimals: 3
        mistakes:
          - value: below
            why: That is the area below \var{high}. The table gives the left side, so take its complement.
          - value: 1 - phi((high - mu) / sigma**2)
            why: That divides by the variance. Standardise with the standard deviation.
          - value: 2 * chance
            why: That counts both tails.
    solution: |
      Call the value $X$. Measure the limit in standard deviations from the mean, then read the standard normal table.
      $$z = \var{z | work}$$
      $$P(X \le \var{high}) = \var{below | work}$$
      $$P(X > \var{high}) = \var{chance | work}$$
      \var{density_curve(X, shade=X > high)}
  - params:
      low: mu - sigma * between(0.2, 2.2, 0.1)
    steps:
      depth: (mu - low) / sigma
      left_tail: 1 - phi(depth)
      chance: below - left_tail
    parts:
      - prompt: What is the probability that \var{one} is between \var{low} and \var{high} \var{unit}?
        ask: P(low < X < high)
        answer: chance
        decimals: 3
        mistakes:
          - value: abs(below - phi(depth))
            why: The lower limit is below the mean, so its $z$ is negative, and the area to its left is 1 minus the table's entry for $\lvert z \rvert$.
          - value: below
            why: That is everything below \var{high}. Take off the part below \var{low}.
          - value: 1 - chance
            why: That is the area outside the range.
    solution: |
      Call the value $X$. Measure each limit in standard deviations from the mean. The upper is $\var{z | work}$ above it, and the lower
      is $\var{depth | work}$ below it.
      $$P(X < \var{high}) = \var{below | work}$$
      By symmetry,
      $$P(X < \var{low}) = \var{left_tail | work}$$
      $$P(\var{low} < X < \var{high}) = \var{chance | work}$$
      \var{density_curve(X, shade=low < X < high)}
question: |
  \var{quantity} are normally distributed, with mean \var{mu} \var{unit} and standard deviation \var{sigma} \var{unit}.
