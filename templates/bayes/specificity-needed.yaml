title: How few false alarms a target allows
level: 3
stories:
  - {units: pensioners, trait: have glaucoma, sound: pensioners without glaucoma, check: screening test}
  - {units: accounts, trait: are run by bots, sound: genuine accounts, check: detector}
  - {units: microchips, trait: have a hidden flaw, sound: flawless microchips, check: stress test}
params:
  prevalence: one_of(0.02, 0.025, 0.03, 0.04, 0.05, 0.06, 0.08, 0.10)
  sensitivity: between(0.70, 0.98, 0.02)
  target: one_of(0.2, 0.25, 0.4, 0.5, 0.8)
  group: 10000
model:
  specificity: unknown(0, 1)
  Has: bernoulli(prevalence)
  Flagged: bernoulli(sensitivity if Has else 1 - specificity)
steps:
  hits: group * prevalence * sensitivity
  allowed: hits * (1 - target) / target
  others: group * (1 - prevalence)
  needed: 1 - allowed / others
require:
  - hits == floor(hits) and allowed == floor(allowed)
question: |
  Of all \var{units}, \var{prevalence | pct} \var{trait}. A new \var{check} will flag \var{sensitivity | pct} of
  those. Its makers want at least \var{target | pct} of its flags to be correct.
parts:
  - prompt: What is the lowest specificity that achieves this? Specificity is the proportion of \var{sound} that the \var{check} leaves unflagged.
    ask: solve(specificity, P(Has, given=Flagged) == target)
    answer: needed
    decimals: 4
    mistakes:
      - value: 1 - needed
        why: That is the greatest false-alarm rate allowed. The specificity is its complement.
      - value: target
        why: That is the share of flags that must be correct, not the share of the others left alone.
      - value: 1 - allowed / group
        why: False alarms are a share of the other \var{units} only, not of all of them.
solution: |
  The true flags are fixed, so the target caps the false ones. Take \var{group} \var{units}.
  $$\text{true flags} = \var{hits | work}$$
  $$\text{false flags allowed} = \var{allowed | work}$$
  They come from the $\var{others | work}$ other \var{units}, so
  $$\text{specificity} = \var{needed | work}$$
  The rarer the trait, the closer to perfect the specificity has to be.
