title: How the standard error changes with the sample size
level: 1
stories:
  - {study: A survey, units: households, quantity: mean weekly food bill, unit: euros}
  - {study: A pilot trial, units: patients, quantity: mean drop in blood pressure, unit: mmHg}
  - {study: A benchmark, units: runs, quantity: mean running time, unit: seconds}
params:
  n: one_of(20, 25, 30, 40, 50, 60, 80, 100)
  error: between(1.2, 4.8, 0.2)
  factor: one_of(2, 3, 4, 5, 9, 10, 16, 25)
  larger: n * factor
model:
  X: normal(0, 1)
  Small: mean_of(X, n)
  Large: mean_of(X, larger)
steps:
  growth: larger / n
  new_error: error / sqrt(growth)
question: |
  \var{study} with \var{n} \var{units}, sampled independently, estimates the \var{quantity} with a standard error of
  \var{error} \var{unit}. It is to be repeated with \var{larger} \var{units} from the same population.
parts:
  - prompt: What standard error should you expect now, in \var{unit}?
    ask: error * sd(Large) / sd(Small)
    answer: new_error
    decimals: 2
    mistakes:
      - value: error / growth
        why: The standard error falls with the square root of the sample size, not in proportion to it.
      - value: error / sqrt(larger)
        why: That treats \var{error} as the standard deviation of one value. It is already a standard error.
      - value: error
        why: The standard deviation of single values stays the same, but the standard error of their average falls.
solution: |
  The standard error of the mean of $n$ values is $\sigma/\sqrt{n}$. Their standard deviation $\sigma$ does not change, so only the ratio of the sizes matters.
  The sample grows by a factor of $\var{growth | work}$.
  $$\mathrm{SE} = \var{new_error | work}$$
  Precision is dear: halving a standard error takes four times the data.
