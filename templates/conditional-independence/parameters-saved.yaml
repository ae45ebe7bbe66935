title: The parameters that naive Bayes saves
level: 2
stories:
  - {units: messages, classes: folders, features: features}
  - {units: patients, classes: diagnoses, features: test results}
  - {units: faults, classes: causes, features: sensor readings}
params:
  k: between(2, 6)
  v: one_of(2, 2, 3, 4)
  d: between(3, 7 if v == 2 else 4 if v == 3 else 3)
model:
  Class: categorical(range(k))
  Features: repeat(categorical(range(v), shares(range(Class + 1, Class + 1 + v))), d)
steps:
  full: k * v**d - 1
  naive: (k - 1) + k * d * (v - 1)
require:
  - full < 400
question: |
  A classifier sorts \var{units} into \var{k} classes, which stand for \var{classes}. It uses \var{d} \var{features} that each
  take \var{v} values. Free parameters are the fewest probabilities needed to specify a distribution.
parts:
  - prompt: How many free parameters does the joint distribution of the class and the \var{features} have, with no assumptions?
    ask: outcomes() - 1
    answer: full
    decimals: 0
    mistakes:
      - value: full + 1
        why: That is the number of cells. They add up to 1, so one is not free.
      - value: k * v * d - 1
        why: Each extra feature multiplies the number of combinations by \var{v}; it does not add to it.
      - value: v**d - 1
        why: That leaves out the class.
  - prompt: How many free parameters does that joint distribution have if the \var{features} are independent given the class?
    ask: free_parameters()
    answer: naive
    decimals: 0
    mistakes:
      - value: k * d * (v - 1)
        why: That leaves out the probabilities of the classes themselves.
      - value: (k - 1) + d * (v - 1)
        why: Each class needs its own table for each feature.
      - value: k + k * d * v
        why: That counts every entry, but each table's last entry is fixed by the others.
solution: |
  With no assumptions, every combination of class and values has its own cell, and one cell is fixed by the rest:
  $$\var{full | work}$$
  With conditional independence, one table for the class and a small one for each class and feature will do:
  $$\var{naive | work}$$
  The first count grows exponentially with the number of \var{features}, the second only linearly.
