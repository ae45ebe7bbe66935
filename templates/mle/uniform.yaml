title: Fitting the upper end of a uniform range
level: 2
stories:
  - {setting: A bus comes every $\theta$ minutes. Your waits, unit: minutes}
  - {setting: A program pauses for a random time of up to $\theta$ seconds. Its pauses, unit: seconds}
  - {setting: A sensor's readings are too high by up to $\theta$ millivolts. Its errors, unit: millivolts}
params:
  n: between(4, 6)
  data: draws(n, between(0.5, 15, 0.1))
model:
  theta: unknown(0, inf)
  Sample: observed(uniform(0, theta), data)
steps:
  largest: max(data)
question: |
  \var{setting} on \var{n} occasions are \var{data | words} \var{unit}. Model them as independent and uniform on $[0, \theta]$.
parts:
  - prompt: Find the maximum-likelihood estimate of $\theta$.
    ask: argmax(theta)
    answer: largest
    decimals: 2
    mistakes:
      - value: 2 * mean(data)
        why: Twice the mean matches the distribution's mean to the data's. It does not maximise the likelihood.
      - value: largest * (n + 1) / n
        why: That corrects the estimate's bias, at the price of a lower likelihood.
      - value: mean(data)
        why: That is below the largest value, which would then be impossible.
solution: |
  The likelihood is 0 if $\theta$ is below any observation. From there on it is $1/\theta^\var{n}$, which only falls.
  So the best $\theta$ is the smallest that the data allow:
  $$\hat\theta = \var{largest | work}$$
  \var{likelihood_curve(theta, label="θ")}
  The peak is at an edge, where setting a slope to zero finds nothing. The estimate never exceeds the true $\theta$.
