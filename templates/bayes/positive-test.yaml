title: What a positive result means
level: 1
stories:
  - units: patients
    who: who
    where: at a clinic
    trait: have an infection
    check: A swab test
    has: Infected
    lacks: Not infected
  - units: welds
    who: that
    where: on a pipeline
    trait: are cracked
    check: An ultrasound scan
    has: Cracked
    lacks: Sound
  - units: card payments
    who: that
    where: at an online shop
    trait: are fraudulent
    check: A fraud model
    has: Fraudulent
    lacks: Genuine
  - units: emails
    who: that
    where: that reach a company
    trait: are phishing attempts
    check: A filter
    has: Phishing
    lacks: Harmless
params:
  prevalence: one_of(0.005, 0.01, 0.02, 0.03, 0.04, 0.05)
  sensitivity: between(0.80, 0.99, 0.01)
  false_alarm: between(0.01, 0.15, 0.01)
model:
  Has: bernoulli(prevalence)
  Flagged: bernoulli(sensitivity if Has else false_alarm)
steps:
  hits: sensitivity * prevalence
  false_alarms: false_alarm * (1 - prevalence)
  posterior: hits / (hits + false_alarms)
require:
  - posterior >= 0.05
question: |
  Of the \var{units} \var{where}, \var{prevalence | pct} \var{trait}. \var{check} flags
  \var{sensitivity | pct} of the \var{units} \var{who} \var{trait}, and \var{false_alarm | pct} of the rest.
parts:
  - prompt: What proportion of the flagged \var{units} \var{trait}?
    ask: P(Has, given=Flagged)
    answer: posterior
    decimals: 3
    mistakes:
      - value: sensitivity
        why: That is the chance of a flag for \var{units} \var{who} \var{trait}. The question asks the reverse, which also depends on how rare they are.
      - value: prevalence
        why: That is the base rate, the share of all \var{units} \var{who} \var{trait}. A flag is evidence, so among the flagged the share is higher.
      - value: hits
        why: That is the share of all \var{units} \var{who} \var{trait} and are flagged. Divide it by the share that are flagged.
      - value: hits / false_alarms
        why: That is the odds, true flags against false ones. A proportion divides by all the flags.
      - value: hits / (hits + false_alarm)
        why: The false-alarm rate applies only to the rest of the \var{units}, so it needs multiplying by their share.
solution: |
  A flag is either true or a false alarm; the answer is the true flags' share of all flags.
  Write $H$ for "\var{has}" and $+$ for a flag.
  $$P(H, +) = \var{hits | work}$$
  $$P(\text{not } H, +) = \var{false_alarms | work}$$
  $$P(H \mid +) = \var{posterior | work}$$
  In whole numbers, out of \var{population()} \var{units}:
  \var{count_table(Has, Flagged, labels=[[has, lacks], ["Flagged", "Not flagged"]])}
  Of the \var{frequency(Flagged)} that are flagged, \var{frequency(Has and Flagged)} \var{trait}.
  A flag raises the chance from \var{prevalence | pct} to \var{posterior | pct}.
