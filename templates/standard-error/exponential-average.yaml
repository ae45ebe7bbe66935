title: The shape of an average of exponentials
level: 3
stories:
  - {quantity: The gaps between calls to a help desk, unit: seconds, units: gaps}
  - {quantity: The lifetimes of a kind of sensor, unit: months, units: lifetimes}
  - {quantity: The times that jobs wait in a queue, unit: milliseconds, units: waits}
params:
  typical: between(5, 60)
  n: one_of(2, 4, 5, 8, 9, 10, 16, 20, 25, 36, 50, 100)
model:
  X: exponential(1 / typical)
  Average: mean_of(X, n)
steps:
  centre: n * typical / n
  error: typical / sqrt(n)
  skewness: 2 / sqrt(n)
question: |
  \var{quantity} are independent and exponential, with mean \var{typical} \var{unit}. An exponential distribution
  has a standard deviation equal to its mean, and a skewness of 2. You take the average of \var{n} of these \var{units}.
parts:
  - prompt: What is the expected value of the average, in \var{unit}?
    ask: E(Average)
    answer: centre
    decimals: 1
    mistakes:
      - value: typical / n
        why: Averaging shrinks the spread, not the centre.
      - value: typical * n
        why: That is the expected total.
  - prompt: What is the standard deviation of the average, in \var{unit}?
    ask: sd(Average)
    answer: error
    decimals: 2
    mistakes:
      - value: typical / n
        why: The variance is divided by $n$, so the standard deviation is divided by $\sqrt{n}$.
      - value: typical
        why: The average is not exponential, so its standard deviation no longer equals its mean.
  - prompt: What is the skewness of the average?
    ask: E((Average - typical)**3) / sd(Average)**3
    answer: skewness
    decimals: 2
    mistakes:
      - value: 2 / n
        why: Skewness fades like $1/\sqrt{n}$, not like $1/n$.
      - value: 0
        why: That is a normal distribution's skewness. An average of \var{n} exponential values is still skewed.
      - value: 2
        why: That is one value's skewness. Averaging makes the shape more symmetric.
solution: |
  The average $\bar{X}$ of $n$ values keeps their centre, and divides both the spread and the skewness by $\sqrt{n}$.
  $$E[\bar{X}] = \var{centre | work}$$
  $$\operatorname{sd}(\bar{X}) = \var{error | work}$$
  Skewness is the third central moment over $\operatorname{sd}^3$. For an average, the top is divided by $n^2$
  and the bottom by $n^{3/2}$, so
  $$\text{skewness} = \var{skewness | work}$$
  The narrowing is the law of large numbers at work; the fading skewness is the central limit theorem.
