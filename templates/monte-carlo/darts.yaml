title: An area from random points, and its standard error
level: 1
stories:
  # The circle's share is never 0.785, for which 3.14 could be written from memory.
  - {frame: a square of side 2, region: the circle that just fits inside the square, target: the circle's area (and so $\pi$) from these points, unit: square units, area: 4, share: 'one_of(0.77, 0.775, 0.78, 0.79, 0.795, 0.8)'}
  - {frame: a map of a square park, region: a lake, target: "the lake's area, in hectares", unit: hectares, area: 'one_of(16, 25, 36, 64)', share: 'between(0.15, 0.45, 0.005)'}
  - {frame: a rectangular sheet of metal, region: a rusted patch, target: "the patch's area, in square centimetres", unit: square centimetres, area: 'one_of(60, 80, 120)', share: 'between(0.10, 0.35, 0.005)'}
params:
  area: 1
  share: 0.5
  n: one_of(200, 400, 600, 800, 1000, 1200, 1600, 2000, 4000)
  hits: n * share
model:
  Score: categorical([area, 0], [hits / n, 1 - hits / n])
  Estimate: mean_of(Score, n)
steps:
  inside: hits / n
  estimate: area * inside
  error: area * sqrt(inside * (1 - inside) / n)
question: |
  A program drops \var{n} independent points, uniformly at random, on \var{frame}, whose area is \var{area} \var{unit}. Of the points, \var{hits} land in \var{region}.
parts:
  - prompt: Estimate \var{target}.
    ask: E(Estimate)
    answer: estimate
    decimals: 2
    mistakes:
      - value: inside
        why: That is the share of the area. Multiply by the whole area.
      - value: area * hits / (n - hits)
        why: Divide the hits by all the points, not by the misses.
  - prompt: Estimate the standard error of the area estimated from these points, in \var{unit}, using the observed share of hits.
    ask: sd(Estimate)
    answer: error
    decimals: 3
    mistakes:
      - value: error / area
        why: That is the standard error of the share. Scaling an estimate scales its error too.
      - value: error / sqrt(n)
        why: With $n$ points, the error falls like $1/\sqrt{n}$, not like $1/n$.
      - value: error / sqrt(area)
        why: The area multiplies the standard error itself, so it stands outside the root.
solution: |
  The share of points that land inside estimates the share of the area: $\hat{p} = \var{inside | work}$.
  $$\text{area} \approx \var{estimate | work}$$
  That is a proportion times \var{area}, and so is its error:
  $$\mathrm{SE} = \var{error | work}$$
  Another run would give another estimate, so always report the standard error with it.
