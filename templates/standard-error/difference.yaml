title: Standard error of a difference of means
level: 2
stories:
  - {setting: An experiment measures the time spent on two versions of a page, unit: seconds, units: Visitors, groups: [Old page, New page]}
  - {setting: A trial measures the fall in blood pressure in two groups, unit: mmHg, units: Patients, groups: [Drug, Placebo]}
  - {setting: A lab measures the strength of cables from two suppliers, unit: newtons, units: Cables, groups: [Supplier 1, Supplier 2]}
params:
  sigmas: draws(2, between(6, 20))
  sizes: draws(2, one_of(20, 25, 40, 50, 80, 100))
model:
  First: mean_of(normal(0, sigmas[0]), sizes[0])
  Second: mean_of(normal(0, sigmas[1]), sizes[1])
steps:
  variances: '[sigma**2 / n for sigma, n in zip(sigmas, sizes)]'
  error: sqrt(variances[0] + variances[1])
question: |
  \var{setting}, in \var{unit}. All measurements are independent.

  | | \var{units} | Standard deviation of single values |
  |:--|--:|--:|
  | \var{groups[0]} | \var{sizes[0]} | \var{sigmas[0]} |
  | \var{groups[1]} | \var{sizes[1]} | \var{sigmas[1]} |
parts:
  - prompt: What is the standard error of the difference between the two groups' means, in \var{unit}?
    ask: sd(First - Second)
    answer: error
    decimals: 2
    mistakes:
      - value: sqrt(variances[0]) + sqrt(variances[1])
        why: For independent means, it is the squares of the standard errors that add.
      - value: sqrt(abs(variances[0] - variances[1]))
        why: The variances add even for a difference, because each mean brings its own independent noise.
      - value: variances[0] + variances[1]
        why: That is the variance of the difference. Take its square root.
solution: |
  The mean $\bar{X}$ of $n$ values with standard deviation $\sigma$ has variance $\sigma^2/n$. For independent means the variances add, even in a difference.
  $$\operatorname{Var}(\bar{X}_1) = \var{variances[0] | work}$$
  $$\operatorname{Var}(\bar{X}_2) = \var{variances[1] | work}$$
  $$\mathrm{SE} = \var{error | work}$$
  The difference is noisier than either mean. A gap of less than twice its standard error could easily be chance.
