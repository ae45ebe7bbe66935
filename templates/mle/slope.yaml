title: Fitting a slope through the origin
level: 3
stories:
  - {setting: A spring is loaded and its stretch is measured, x_name: Load $x$ (N), y_name: Stretch $y$ (mm)}
  - {setting: A program is timed on files of several sizes, x_name: Size $x$ (GB), y_name: Time $y$ (s)}
  - {setting: A sensor is tried on samples of known strength, x_name: Strength $x$ (mg/l), y_name: Signal $y$ (mV)}
params:
  xs: sorted(distinct(4, range(1, 9)))
  trend: between(2, 5)
  ys: '[trend * x + between(-1, 3) for x in xs]'
model:
  w: unknown(-inf, inf)
  Sample: observed([normal(w * x, 1) for x in xs], ys)
steps:
  products: sum(x * y for x, y in zip(xs, ys))
  squares: sum(x**2 for x in xs)
  estimate: products / squares
symbols: {products: '\sum x_i y_i', squares: '\sum x_i^2'}
question: |
  \var{setting}.
  \var{data_table([x_name, xs], [y_name, ys])}
  The model is $y = wx + \varepsilon$, where the errors $\varepsilon$ are independent and normal, with mean 0 and equal variance.
parts:
  - prompt: Find the maximum-likelihood estimate of $w$.
    ask: argmax(w)
    answer: estimate
    decimals: 3
    mistakes:
      - value: sum(ys) / sum(xs)
        why: That makes the errors add up to zero. The likelihood asks for the least sum of their squares.
      - value: mean([y / x for x, y in zip(xs, ys)])
        why: That gives each ratio an equal say, but a point with a small $x$ says little about the slope.
      - value: (products - sum(xs) * mean(ys)) / (squares - sum(xs) * mean(xs))
        why: That is the slope of a line with an intercept. This line must pass through the origin.
solution: |
  With Gaussian errors, the likeliest $w$ is the one with the least $\sum (y_i - wx_i)^2$. Two sums are needed:
  $$\sum x_i y_i = \var{products | work}$$
  $$\sum x_i^2 = \var{squares | work}$$
  The slope of the squared error is zero at
  $$\hat{w} = \var{estimate | rule}$$
  Least squares is maximum likelihood under Gaussian noise, whatever the noise's variance.
