title: How common it must be for a flag to be trusted
level: 3
stories:
  - {check: A rapid test, units: patients, trait: are infected}
  - {check: A plagiarism detector, units: essays, trait: are copied}
  - {check: A vibration sensor, units: motors, trait: are about to fail}
params:
  sensitivity: between(0.70, 0.98, 0.02)
  false_alarm: between(0.01, 0.15, 0.01)
  target: one_of(0.5, 0.6, 0.75, 0.8, 0.9, 0.3, 0.4, 0.7)
model:
  prevalence: unknown(0, 1)
  Has: bernoulli(prevalence)
  Flagged: bernoulli(sensitivity if Has else false_alarm)
steps:
  target_odds: target / (1 - target)
  prior_odds: target_odds * false_alarm / sensitivity
  needed: prior_odds / (1 + prior_odds)
require:
  - 0.02 <= needed <= 0.25
question: |
  \var{check} flags \var{sensitivity | pct} of the \var{units} that \var{trait}, and \var{false_alarm | pct} of the rest.
  In one population, it turns out that \var{target | pct} of the flagged \var{units} \var{trait}.
parts:
  - prompt: What proportion of all the \var{units} in that population \var{trait}?
    ask: solve(prevalence, P(Has, given=Flagged) == target)
    answer: needed
    decimals: 3
    mistakes:
      - value: prior_odds
        why: Those are the prior odds. Odds of $o$ are a proportion of $o/(1 + o)$.
      - value: target
        why: That is the share among the flagged \var{units}. Among all of them it is lower.
      - value: target * sensitivity
        why: The two figures are shares of different groups, so their product means nothing here.
      - value: target * sensitivity / (target * sensitivity + (1 - target) * false_alarm)
        why: That takes \var{target | pct} as the starting rate and updates it. It is the rate after the flag.
solution: |
  A flag multiplies the odds by $\var{sensitivity} / \var{false_alarm}$, so divide by that to go back.
  The odds after a flag are the true flags' share over the false flags' share.
  $$\text{odds after} = \var{target_odds | work}$$
  $$\text{odds before} = \var{prior_odds | work}$$
  $$\text{proportion} = \var{needed | work}$$
  Wherever fewer than \var{needed | pct} of the \var{units} \var{trait}, a flag from the same check is less
  trustworthy than this.
