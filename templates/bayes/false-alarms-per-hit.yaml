title: False alarms for each true one
level: 2
stories:
  - {units: bags, where: at an airport, trait: hold a banned item, check: A scanner, has: Banned item, lacks: Harmless}
  - {units: card payments, where: that a bank reviews, trait: are fraudulent, check: A monitoring system, has: Fraud, lacks: Genuine}
  - {units: scans, where: in a screening programme, trait: show a real tumour, check: An image model, has: Tumour, lacks: No tumour}
params:
  prevalence: one_of(0.005, 0.01, 0.02, 0.025, 0.04, 0.05)
  sensitivity: between(0.70, 0.98, 0.02)
  specificity: between(0.85, 0.98, 0.01)
model:
  Has: bernoulli(prevalence)
  Alarm: bernoulli(sensitivity if Has else 1 - specificity)
steps:
  hits: sensitivity * prevalence
  false_alarms: (1 - specificity) * (1 - prevalence)
  ratio: false_alarms / hits
require:
  - ratio > 1
question: |
  Of the \var{units} \var{where}, \var{prevalence | pct} \var{trait}. \var{check} raises an alarm for
  \var{sensitivity | pct} of those, and stays silent for \var{specificity | pct} of the rest.
parts:
  - prompt: In the long run, how many false alarms are there for each true alarm?
    ask: P(not Has, given=Alarm) / P(Has, given=Alarm)
    answer: ratio
    decimals: 2
    mistakes:
      - value: (1 - specificity) / sensitivity
        why: That compares the two rates, but the false-alarm rate applies to a far larger group.
      - value: 1 / ratio
        why: That is true alarms for each false one.
      - value: false_alarms / (false_alarms + hits)
        why: That is the share of all alarms that are false. The question compares false with true.
solution: |
  Compare the two kinds of alarm as shares of all \var{units}.
  $$P(\text{false alarm}) = \var{false_alarms | work}$$
  $$P(\text{true alarm}) = \var{hits | work}$$
  $$\text{ratio} = \var{ratio | work}$$
  \var{unit_square(Has, Alarm, labels=[[has, lacks], ["Alarm", "Silent"]], highlight=Alarm)}
  Out of \var{population()} \var{units}, there are \var{frequency(Alarm and not Has)} false alarms and
  \var{frequency(Alarm and Has)} true ones. Here a low error rate on a large group outweighs a high
  hit rate on a small one.
