title: Normalising a density, and a probability from it
level: 2
stories:
  - {quantity: 'the time that a repair takes, in hours'}
  - {quantity: 'the depth of a scratch, in micrometres'}
  - {quantity: 'the distance of a drilled hole from its mark, in millimetres'}
params:
  k: between(1, 3)
  end: one_of(0.5, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10, 0.8, 1.2)
  cut: end * between(0.2, 0.9, 0.05)
model:
  # No other c passes the solver's test that the area is 1.
  c: (k + 1) / end**(k + 1)
  X: custom(c * (x if rising else end - x)**k, 0, end)
cases:
  - params: {rising: True}
    steps:
      beyond: 1 - (cut / end)**power
      height: constant * cut**k
  - params: {rising: False}
    steps:
      beyond: ((end - cut) / end)**power
      height: constant * (end - cut)**k
steps:
  power: k + 1
  area: end**power / power
  constant: 1 / area
require:
  - constant >= 0.01 and 100 * cut == floor(100 * cut)
question: |
  $X$ is \var{quantity}. For $\var{density_range(X)}$ its density is
  $f(x) = \var{density_formula(X)}$, and elsewhere it is 0.
parts:
  - prompt: Find the constant $c$.
    ask: E(c)
    answer: constant
    decimals: 3
    mistakes:
      - value: area
        why: That is the area without $c$. The constant is its reciprocal.
      - value: 1 / end**k
        why: That makes the greatest height 1. It is the area that must be 1; a density may exceed 1.
  - prompt: Find $P(X > \var{cut})$.
    ask: P(X > cut)
    answer: beyond
    decimals: 3
    mistakes:
      - value: height
        why: That is the density at \var{cut}. A probability is an area under the density, not its height.
      - value: 1 - beyond
        why: That is the area to the left of \var{cut}.
      - value: (end - cut) / end
        why: That would be right for a flat density.
solution: |
  Probability is area under the density, and the whole area is 1. Without $c$, the integral from 0 to \var{end} is
  $\var{area | work}$, so
  $$c = \var{constant | work}$$
  \block{if rising}
  The area up to $x$ is then $(x/\var{end})^\var{power}$, which leaves
  \block{else}
  The area beyond $x$ is then $((\var{end} - x)/\var{end})^\var{power}$, so
  \block{endif}
  $$P(X > \var{cut}) = \var{beyond | work}$$
  \var{density_curve(X, shade=X > cut)}
