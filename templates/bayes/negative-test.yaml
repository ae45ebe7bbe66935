title: What a negative result means
level: 2
stories:
  - {units: patients, where: sent to a fracture clinic, trait: have a fracture, check: An X-ray, has: Fracture, lacks: No fracture}
  - {units: batteries, where: returned to a workshop, trait: are faulty, check: A quick voltage test, has: Faulty, lacks: Sound}
  - {units: attachments, where: from unknown senders, trait: carry malware, check: A scanner, has: Malware, lacks: Clean}
  - {units: insurance claims, where: picked for audit, trait: are inflated, check: A screening model, has: Inflated, lacks: Honest}
params:
  prevalence: between(0.15, 0.60, 0.05)
  sensitivity: between(0.70, 0.95, 0.01)
  specificity: between(0.75, 0.98, 0.01)
model:
  Has: bernoulli(prevalence)
  Cleared: bernoulli(1 - sensitivity if Has else specificity)
steps:
  misses: (1 - sensitivity) * prevalence
  true_clears: specificity * (1 - prevalence)
  posterior: misses / (misses + true_clears)
question: |
  Of the \var{units} \var{where}, \var{prevalence | pct} \var{trait}. \var{check} either flags or clears
  each one. It flags \var{sensitivity | pct} of those that \var{trait}, and clears
  \var{specificity | pct} of the rest.
parts:
  - prompt: What proportion of the cleared \var{units} \var{trait}?
    ask: P(Has, given=Cleared)
    answer: posterior
    decimals: 3
    mistakes:
      - value: 1 - sensitivity
        why: That is the share of those that \var{trait} that get cleared. The question asks the reverse.
      - value: prevalence
        why: That is the base rate, the share of all \var{units} that \var{trait}. Being cleared is evidence, so among the cleared the share is lower.
      - value: misses
        why: That is the share of all \var{units} that are wrongly cleared. Divide it by the share that are cleared.
      - value: 1 - posterior
        why: That is the proportion of cleared \var{units} for which the result is right.
      - value: misses / true_clears
        why: That is the odds, wrong clearances against right ones. A proportion divides by all clearances.
solution: |
  A clearance is either a miss or correct; the answer is the misses' share of all clearances.
  Write $H$ for "\var{has}" and $C$ for "Cleared".
  $$P(H, C) = \var{misses | work}$$
  $$P(\text{not } H, C) = \var{true_clears | work}$$
  $$P(H \mid C) = \var{posterior | work}$$
  In whole numbers, out of \var{population()} \var{units}:
  \var{count_table(Has, Cleared, labels=[[has, lacks], ["Cleared", "Flagged"]])}
  Of the \var{frequency(Cleared)} that are cleared, \var{frequency(Has and Cleared)} \var{trait}.
  Being cleared lowers the chance from \var{prevalence | pct} to \var{posterior | pct}, but not to zero.
