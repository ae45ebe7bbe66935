title: Ridge regression from a Gaussian prior
level: 3
stories:
  - {setting: A shop relates extra sales $y$ to advertising $x$}
  - {setting: A lab relates a sensor's output $y$ to the load $x$}
  - {setting: A trial relates the response $y$ to the dose $x$}
params:
  xs: sorted(distinct(3, range(1, 6)))
  ys: '[x + between(0, 4) for x in xs]'
  noise: between(1, 4)
  prior_sd: one_of(0.5, 1, 2, 0.8, 2.5)
model:
  w: normal(0, prior_sd)
  Sample: observed([normal(w * x, noise) for x in xs], ys)
steps:
  penalty: noise**2 / prior_sd**2
  products: sum(x * y for x, y in zip(xs, ys))
  squares: sum(x**2 for x in xs)
  estimate: products / (squares + penalty)
  unaided: products / squares
checks:
  unaided: argmax(w, prior=False)
require:
  - noise != prior_sd and penalty <= 36 and xs != ys
symbols: {noise: '\sigma', prior_sd: '\tau', penalty: '\lambda', products: '\sum x_i y_i', squares: '\sum x_i^2'}
question: |
  \var{setting} by $y = wx + \varepsilon$. The errors $\varepsilon$ are independent and normal, with mean 0 and standard deviation \var{noise}.
  The prior for $w$ is normal, with mean 0 and standard deviation \var{prior_sd}. These are the observations.
  \var{data_table(["$x$", xs], ["$y$", ys])}
parts:
  - prompt: For which $\lambda$ does minimising $\sum (y_i - wx_i)^2 + \lambda w^2$ give the MAP estimate of $w$?
    # Going from w = 0 to w = -1 costs some log-prior. How much squared error costs the same?
    ask: >-
      (log_posterior(w=-1) - log_likelihood(w=-1) - log_posterior(w=0) + log_likelihood(w=0))
      / (log_likelihood(w=-1) - log_likelihood(w=0))
      * sum((y + x)**2 - y**2 for x, y in zip(xs, ys))
    answer: penalty
    decimals: 2
    mistakes:
      - value: 1 / penalty
        why: The ratio is upside down. Noisier data or a tighter prior call for more shrinkage.
      - value: noise / prior_sd
        why: The ratio is of variances, not of standard deviations.
  - prompt: Find the MAP estimate of $w$, its most probable value given the data.
    ask: argmax(w)
    answer: estimate
    decimals: 3
    mistakes:
      - value: unaided
        why: That is the least-squares estimate, which ignores the prior.
      - value: products / (squares + 1 / penalty)
        why: That uses the ratio of variances upside down.
      - value: (products - penalty) / squares
        why: A squared penalty adds to the denominator. Subtracting from the numerator is what an absolute penalty does.
solution: |
  The negative log-posterior is $\sum (y_i - wx_i)^2/(2\sigma^2) + w^2/(2\tau^2)$ plus a constant, where $\sigma$ and $\tau$ are the
  standard deviations of the errors and of the prior.
  Multiplying by $2\sigma^2$ gives the ridge loss, with
  $$\lambda = \var{penalty | rule}$$
  Now $\sum x_i y_i = \var{products | work}$ and $\sum x_i^2 = \var{squares | work}$. The loss has slope zero at
  $$\hat{w} = \var{estimate | rule}$$
  Least squares alone gives \var{unaided | round(3)}. The prior shrinks it towards 0, but never all the way.
