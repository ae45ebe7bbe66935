title: Naive Bayes with three features
level: 3
stories:
  - {units: emails, unit: email, trait: are spam, single: is spam, classes: [Spam, Not spam], features: [Has a link, Has an attachment, Is from a new sender], present: [has a link, has an attachment, is from a new sender], absent: [has no link, has no attachment, is from a known sender]}
  - {units: patients at a clinic, unit: patient, trait: have flu, single: has flu, classes: [Flu, No flu], features: [Has a fever, Has a cough, Has a headache], present: [has a fever, has a cough, has a headache], absent: [has no fever, has no cough, has no headache]}
  - {units: reviews on a site, unit: review, trait: are fake, single: is fake, classes: [Fake, Genuine], features: [Gives five stars, Is short, Is from a new account], present: [gives five stars, is short, is from a new account], absent: [gives fewer than five stars, is not short, is from an old account]}
params:
  prior: between(0.1, 0.4, 0.1)
  if_class: draws(3, between(0.5, 0.9, 0.1))
  if_other: draws(3, between(0.1, 0.4, 0.1))
  missing: between(0, 2)
  seen: '[i != missing for i in range(3)]'
  description: '[present[i] if seen[i] else absent[i] for i in range(3)]'
model:
  Class: bernoulli(prior)
  Features: '[bernoulli(p) for p in (if_class if Class else if_other)]'
steps:
  for_class: prior * prod(p if here else 1 - p for p, here in zip(if_class, seen))
  for_other: (1 - prior) * prod(p if here else 1 - p for p, here in zip(if_other, seen))
  posterior: for_class / (for_class + for_other)
  skipping_class: for_class / (1 - if_class[missing])
  skipping_other: for_other / (1 - if_other[missing])
question: |
  Of all \var{units}, \var{prior | pct} \var{trait}. The table gives the chance of each of three features in each class.
  Within a class, the features are independent.

  | | \var{classes[0]} | \var{classes[1]} |
  |:--|--:|--:|
  \block{for feature, p, q in zip(features, if_class, if_other)}
  | \var{feature} | \var{p} | \var{q} |
  \block{endfor}
parts:
  - prompt: One \var{unit} \var{description | words}. What is the probability that this \var{unit} \var{single}?
    ask: P(Class, given=Features == seen)
    answer: posterior
    decimals: 3
    mistakes:
      - value: skipping_class / (skipping_class + skipping_other)
        why: That leaves out the absent feature. Its absence is evidence too, with chance 1 minus the table's entry.
      - value: (for_class / prior) / (for_class / prior + for_other / (1 - prior))
        why: That leaves out the classes' shares, as if both were equally common.
      - value: for_class
        why: That is the class's score. Divide it by the sum of both scores to get a probability.
      - value: prior
        why: That is the base rate, the chance before you see the features.
solution: |
  Score each class by its share times the chance of each thing seen, then normalise.
  $$\text{\var{classes[0]}: } \var{for_class | work}$$
  $$\text{\var{classes[1]}: } \var{for_other | work}$$
  $$P(\text{\var{classes[0]}} \mid \text{features}) = \var{posterior | work}$$
  Out of \var{population()} \var{units}, \var{frequency(Features == seen)} look like this one, and
  \var{frequency(Class and Features == seen)} of those \var{single if frequency(Class and Features == seen) == 1 else trait}.
