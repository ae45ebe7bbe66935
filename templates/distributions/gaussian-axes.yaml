title: The axes of a bivariate Gaussian
level: 3
stories:
  - {pair: "A tracker's errors to the east and to the north, in metres,"}
  - {pair: Two features in a data set}
  - {pair: 'The daily price changes of two shares, in euros,'}
params:
  a: between(2, 14)
  b: between(2, 14)
  c: one_of(-1, 1) * between(1, 7)
model:
  X: normal(0, sqrt(a))
  Y: normal(c / a * X, sqrt(b - c**2 / a))
  angle: unknown(-pi / 2, pi / 2)
  Along: cos(angle) * X + sin(angle) * Y
steps:
  middle: (a + b) / 2
  reach: sqrt(((a - b) / 2)**2 + c**2)
  long: middle + reach
  short: middle - reach
  ratio: sqrt(long / short)
require:
  - a * b - c**2 >= 6
question: |
  \var{pair} are jointly normal, with covariance matrix
  $$\Sigma = \begin{pmatrix} \var{a} & \var{c} \\ \var{c} & \var{b} \end{pmatrix}.$$
  The contours of their density are ellipses.
parts:
  - prompt: What is the variance in the direction of the ellipses' long axis?
    ask: maximum(var(Along), over=angle)
    answer: long
    decimals: 2
    mistakes:
      - value: max(a, b)
        why: That is the larger variance along a coordinate axis. Covariance tilts the ellipse, and its long axis has more.
      - value: sqrt(long)
        why: That is the standard deviation along the long axis.
      - value: a + b
        why: That is the total variance of both axes.
  - prompt: What is the ratio of the long axis's length to the short axis's?
    ask: sqrt(maximum(var(Along), over=angle) / minimum(var(Along), over=angle))
    answer: ratio
    decimals: 2
    mistakes:
      - value: long / short
        why: That is the ratio of the variances. Lengths go with their square roots.
      - value: sqrt(max(a, b) / min(a, b))
        why: That ignores the covariance, which stretches the ellipse along a slant.
solution: |
  The axes point along the eigenvectors of $\Sigma$, and the variances along them are its eigenvalues. For a $2 \times 2$
  matrix these are $\lambda_1 = m + r$ (the long axis) and $\lambda_2 = m - r$ (the short one), where
  $$m = \var{middle | work}$$
  $$r = \var{reach | work}$$
  $$\lambda_1 = \var{long | work}$$
  $$\lambda_2 = \var{short | work}$$
  Lengths go with standard deviations:
  $$\text{ratio} = \var{ratio | work}$$
  The covariance is \var{"positive" if c > 0 else "negative"}, so the long axis slopes \var{"upward" if c > 0 else "downward"}.
