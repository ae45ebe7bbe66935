title: Odds and likelihood ratios
level: 2
stories:
  - {units: emails, unit: an email, it: the email, claim: is spam, holders: spam emails, others: other emails, sign: contain the word "winner", seen: contains that word}
  - {units: patients, unit: a patient with a cough, it: the patient, claim: has pneumonia, holders: such patients with pneumonia, others: those without it, sign: have a fever, seen: has a fever}
  - {units: pumps, unit: a pump, it: the pump, claim: has a worn bearing, holders: pumps with a worn bearing, others: other pumps, sign: vibrate, seen: vibrates}
params:
  against: one_of(3, 4, 7, 9, 15, 19, 24, 39, 49, 99)
  rate_if: between(0.40, 0.95, 0.05)
  rate_if_not: one_of(0.02, 0.04, 0.05, 0.08, 0.10, 0.16, 0.20, 0.25)
model:
  Claim: bernoulli(1 / (1 + against))
  Sign: bernoulli(rate_if if Claim else rate_if_not)
steps:
  ratio: rate_if / rate_if_not
  odds: ratio * (1 / against)
  posterior: odds / (1 + odds)
question: |
  The odds that \var{unit} \var{claim} are 1 to \var{against} (1 for, \var{against} against). Of \var{holders},
  \var{rate_if | pct} \var{sign}; of \var{others}, \var{rate_if_not | pct} do. You learn that \var{it} \var{seen}.
parts:
  - prompt: By what factor does this evidence multiply the odds that \var{it} \var{claim}?
    ask: P(Claim, given=Sign) / P(not Claim, given=Sign) / (P(Claim) / P(not Claim))
    answer: ratio
    decimals: 2
    mistakes:
      - value: 1 / ratio
        why: That ratio is upside down. It multiplies the odds against.
      - value: rate_if / (1 - rate_if_not)
        why: Compare the chance of the same evidence under both hypotheses, not with the chance of its absence.
      - value: rate_if - rate_if_not
        why: Evidence acts through the ratio of the two chances, not their difference.
  - prompt: Given this evidence, what is the probability that \var{it} \var{claim}?
    ask: P(Claim, given=Sign)
    answer: posterior
    decimals: 3
    mistakes:
      - value: odds
        why: Those are the new odds. Odds of $o$ are a probability of $o/(1 + o)$.
      - value: ratio / (1 + against)
        why: The factor multiplies the odds, not the probability.
      - value: ratio / (1 + ratio)
        why: That starts from even odds and ignores the odds given.
      - value: 1 / (1 + against)
        why: That is the base rate, the probability before the evidence.
      - value: rate_if
        why: That is the chance of the evidence if \var{it} \var{claim}. The question asks the reverse.
solution: |
  Evidence multiplies the odds by its likelihood ratio: how much likelier it is if \var{it} \var{claim}.
  $$\text{ratio} = \var{ratio | work}$$
  $$\text{new odds} = \var{odds | work}$$
  $$\text{probability} = \var{posterior | work}$$
  Out of \var{population()} \var{units}, "\var{claim}" is true of \var{frequency(Claim)}. Among those that \var{sign},
  it is true of \var{frequency(Claim and Sign)} and false of \var{frequency(Sign and not Claim)}, which gives the same new odds.
