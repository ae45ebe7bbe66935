title: The sample size for a target standard error
level: 2
stories:
  - {quantity: Readings from a pressure sensor, unit: kPa, units: readings}
  - {quantity: Delivery times in a city, unit: minutes, units: deliveries}
  - {quantity: Cholesterol levels in a population, unit: mg/dL, units: people}
params:
  sigma: between(8, 40)
  target: one_of(0.3, 0.4, 0.6, 0.7, 0.75, 0.8, 0.9, 1.2, 1.25, 1.4, 1.5, 1.6, 1.8, 2.5)
model:
  n: unknown(1, inf, whole=True)
  Average: mean_of(normal(0, sigma), n)
steps:
  bound: (sigma / target)**2
  needed: ceil(bound)
require:
  - 15 <= needed <= 5000
  - needed == bound or bound - floor(bound) >= 0.1 and needed - bound >= 0.1
question: |
  \var{quantity} have a standard deviation of \var{sigma} \var{unit}. You will average an independent random
  sample, and want the standard error of the average to be at most \var{target} \var{unit}.
parts:
  - prompt: What is the smallest sample of \var{units} that achieves this?
    ask: smallest(n, var(Average) <= target**2)
    answer: needed
    decimals: 0
    mistakes:
      - value: ceil(sigma / target)
        why: That is the standard deviation over the target. The standard error falls with the square root of the sample size, so square this ratio.
      - value: floor(bound) if needed > bound else needed + 1
        why: |
          \block{if needed > bound}
          Rounding down leaves the standard error just above the target. Round up.
          \block{else}
          With one fewer, the standard error equals the target, and "at most" allows that.
          \block{endif}
      - value: ceil(sigma**2 / target)
        why: The target needs squaring as well as the standard deviation.
solution: |
  For $n$ values with standard deviation $\sigma$, the standard error is $\sigma/\sqrt{n}$. It meets the target once $n$ reaches
  $$\var{bound | rule}$$
  The smallest whole number that does is \var{needed}. Halving the target would take about four times as many.
