title: A probability for an average, by the central limit theorem
level: 3
stories:
  - {quantity: Calls to a help desk have a mean length of, unit: minutes, units: calls, mu: 'between(12, 20)', sigma: 'between(4, 10, 2)'}
  - {quantity: Orders at a web shop have a mean value of, unit: euros, units: orders, mu: 'between(40, 80, 5)', sigma: 'between(10, 30, 5)'}
  - {quantity: Files sent to a server have a mean size of, unit: megabytes, units: files, mu: 'between(20, 50, 5)', sigma: 'between(8, 16, 4)'}
params:
  mu: 50
  sigma: 10
  n: one_of(64, 100, 400)
  above: one_of(True, False)
  cutoff: mu + between(0.4, 2.2, 0.1) * sigma / sqrt(n)
model:
  Excess: exponential(1 / sigma)
  Exact: mean_of(mu - sigma + Excess, n)
  Average: normal_approx(Exact)
steps:
  error: sigma / sqrt(n)
  z: (cutoff - mu) / error
  below: phi(z)
  chance: 1 - below if above else below
require:
  - 100 * cutoff == floor(100 * cutoff)
question: |
  \var{quantity} \var{mu} \var{unit}, with a standard deviation of \var{sigma} \var{unit}. The distribution is
  skewed. You sample \var{n} \var{units} independently at random.
parts:
  - prompt: Using a normal approximation, find the probability that the sample's mean is \var{"more" if above else "less"} than \var{cutoff} \var{unit}.
    ask: P(Average > cutoff if above else Average < cutoff)
    answer: chance
    decimals: 3
    mistakes:
      - value: 1 - phi((cutoff - mu) / sigma) if above else phi((cutoff - mu) / sigma)
        why: That uses the spread of one value. The average's spread is $\sigma/\sqrt{n}$.
      - value: 1 - chance
        why: That is the other side of \var{cutoff}.
      - value: 2 * (1 - below) if above else 2 * below - 1
        why: That cuts off both tails. The question has one limit.
solution: |
  An average of many independent values with a finite variance is close to normal, whatever their own shape.
  For $n$ values with standard deviation $\sigma$, the mean's standard error is $\sigma/\sqrt{n}$:
  $$\mathrm{SE} = \var{error | work}$$
  $$z = \var{z | work}$$
  \block{if above}
  The normal table gives $\var{below | work}$ below the limit, so above it lies
  $$\var{chance | work}$$
  \block{else}
  The share below the limit is
  $$\var{below | work}$$
  \block{endif}
  \var{density_curve(Average, shade=Average > cutoff if above else Average < cutoff)}
  This is an approximation: with skewed values, the true chance differs a little.
