title: Lasso from a Laplace prior
level: 3
stories:
  - {setting: A shop relates the change in sales $y$ to a discount $x$}
  - {setting: A lab relates a sensor's drift $y$ to humidity $x$}
  - {setting: A study relates the change in a symptom $y$ to the dose $x$}
params:
  xs: sorted(distinct(3, range(1, 5)))
  direction: one_of(1, 1, -1)
  ys: '[direction * between(-1, 4) for x in xs]'
  noise: one_of(2, 3)
  scale: one_of(0.25, 0.4, 0.5, 0.8, 2)
model:
  w: laplace(0, scale)
  Sample: observed([normal(w * x, noise) for x in xs], ys)
steps:
  products: sum(x * y for x, y in zip(xs, ys))
  squares: sum(x**2 for x in xs)
  threshold: noise**2 / scale
  vanishes: abs(products) <= threshold
  shrunk: (products - threshold if products > 0 else products + threshold) / squares
  estimate: 0 if vanishes else shrunk
require:
  - abs(products) >= 4 and abs(products) != threshold and threshold <= 20
question: |
  \var{setting} by $y = wx + \varepsilon$. The errors $\varepsilon$ are independent and normal, with mean 0 and standard deviation \var{noise}.
  The prior density of $w$ is
  $$f(w) = \var{density_formula(w, letter="w")}.$$
  These are the observations.
  \var{data_table(["$x$", xs], ["$y$", ys])}
parts:
  - prompt: Find the MAP estimate of $w$, its most probable value given the data.
    ask: argmax(w)
    answer: estimate
    decimals: 3
    mistakes:
      - value: products / squares
        why: That is the least-squares estimate, which ignores the prior.
      - value: shrunk if vanishes else 2 * products / squares - shrunk
        why: The penalty pulls towards 0 from both sides, so it cannot push the estimate \var{"past" if vanishes else "away from"} 0.
      - value: products / (squares + threshold)
        why: Adding to the denominator is what a squared penalty does. An absolute one moves the numerator towards 0.
solution: |
  The MAP estimate minimises $\frac{1}{2}\sum (y_i - wx_i)^2 + t\lvert w \rvert$, where $t$ is the noise variance over the prior's scale, \var{scale}.
  The penalty moves $\sum x_i y_i$ towards 0 by $t$, and stops at 0.
  $$t = \var{threshold | work}$$
  $$\sum x_i y_i = \var{products | work}$$
  \block{if vanishes}
  Its size is below $t$, so $\hat{w} = 0$ exactly.
  \block{else}
  Its size exceeds $t$. With $\sum x_i^2 = \var{squares | work}$,
  $$\hat{w} = \var{shrunk | work}$$
  \block{endif}
  \var{likelihood_curve(w, prior=True, label="w")}
  \block{if vanishes}
  Weak evidence gives a weight of exactly 0, which is how the lasso drops features.
  \block{else}
  Here the weight only shrinks. Weak enough evidence would make it exactly 0, which is how the lasso drops features.
  \block{endif}
