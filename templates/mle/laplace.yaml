title: Fitting a centre under Laplace noise
level: 2
stories:
  - {source: A range finder gives, things: readings of one distance, unit: centimetres, centre: 'between(120, 300, 10)'}
  - {source: A network probe gives, things: round-trip times, unit: milliseconds, centre: 'between(40, 90, 5)'}
  - {source: Valuers give, things: estimates of a flat's price, unit: thousands of euros, centre: 'between(150, 400, 10)'}
params:
  centre: 100
  n: one_of(5, 7)
  scale: between(2, 6)
  usual: distinct(n - 1, range(centre - 8, centre + 9))
  data: shuffled(concat(usual, [centre + between(18, 45)]))
model:
  mu: unknown(-inf, inf)
  Sample: observed(laplace(mu, scale), data)
steps:
  ordered: sorted(data)
  middle: ordered[(n - 1) / 2]
question: |
  \var{source} \var{n} \var{things}, in \var{unit}: \var{data | words}. Model them as independent, each with density
  $$f(x) = \var{density_formula(Sample)}.$$
parts:
  - prompt: Find the maximum-likelihood estimate of $\mu$.
    ask: argmax(mu)
    answer: middle
    decimals: 1
    mistakes:
      - value: mean(data)
        why: The mean minimises squared errors, which suits Gaussian noise. This density penalises absolute errors.
      - value: data[(n - 1) / 2]
        why: That is the middle of the list as given. Sort it first.
      - value: (min(data) + max(data)) / 2
        why: That is the middle of the range, which the one far value drags along.
solution: |
  For data $x_i$, the log-likelihood is a constant minus $\sum \lvert x_i - \mu \rvert / \var{scale}$. Moving $\mu$ towards the side with
  more points raises it, so it peaks with equally many on each side: at the median.

  In order, the data are \var{ordered}, so $\hat\mu = \var{middle}$.
  \var{likelihood_curve(mu, label="μ")}
  The far value, \var{ordered[-1]}, counts only as one point on the high side. That makes absolute error robust to outliers.
