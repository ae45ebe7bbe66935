title: An importance-weighted estimate
level: 3
stories:
  - {quantity: the cost of a day's outages, states: [Calm, Busy, Storm], unit: Cost (thousands of euros)}
  - {quantity: the payout on an insurance claim, states: [Tiny claim, Small claim, Large claim], unit: Payout (hundreds of euros)}
  - {quantity: the delay on a network link, states: [Clear, Loaded, Jammed], unit: Delay (ms)}
params:
  values: '[between(1, 3), between(5, 20, 5), between(50, 200, 50)]'
  rare: one_of(0.01, 0.02, 0.04, 0.05)
  middling: one_of(0.1, 0.15, 0.2)
  target: '[1 - middling - rare, middling, rare]'
  proposal: one_of([0.5, 0.25, 0.25], [0.4, 0.4, 0.2], [0.2, 0.4, 0.4], [0.25, 0.25, 0.5])
  counts: '[1 + extra for extra in split(7, 3)]'
  n: sum(counts)
model:
  Real: categorical(values, target)
  Proposed: categorical(values, proposal)
  Drawn: categorical(values, shares(counts))
steps:
  weights: '[p / q for p, q in zip(target, proposal)]'
  total: sum(k * w * x for k, w, x in zip(counts, weights, values))
  estimate: total / n
require:
  - shares(counts) != proposal
question: |
  You want the expected value of \var{quantity} under the true probabilities $p$. To see "\var{states[2]}" more often, you draw
  \var{n} independent samples from $q$ instead.
  \var{data_table(["", states], [unit, values], ["$p$", target], ["$q$", proposal], ["Times drawn", counts])}
parts:
  - prompt: Find the ordinary (not self-normalised) importance-sampling estimate, in the table's units.
    ask: E(Drawn * density(Real, Drawn) / density(Proposed, Drawn))
    answer: estimate
    decimals: 2
    mistakes:
      - value: sum(k * x for k, x in zip(counts, values)) / n
        why: The plain average estimates the mean under $q$, which overstates the rare state.
      - value: sum(k * x / w for k, w, x in zip(counts, weights, values)) / n
        why: The weights are upside down. A state that is drawn too often must count for less.
      - value: sum(p * x for p, x in zip(target, values))
        why: That is the exact mean. The question asks what these samples estimate.
solution: |
  Weight each sample by $p/q$, which undoes the bias in how it was drawn. The weights are
  $\var{weights[0] | work}$, $\var{weights[1] | work}$ and $\var{weights[2] | work}$.
  Add up times drawn × weight × value:
  $$\var{total | work}$$
  $$\text{estimate} = \var{estimate | work}$$
  The exact mean is \var{E(Real)}. Over many runs the estimate averages to that.
