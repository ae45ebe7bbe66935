# A 15-minute quiz:
#   gen --recipe decks/quiz.yaml --roster class.csv
title: Probability quiz
instructions: You have 15 minutes. You may use a calculator. Show your working.
sections:
  - {templates: [bayes/positive-test], points: 3}
  - {templates: [standard-error/mean, standard-error/proportion], count: 1, points: 2}
  - {templates: [mle/bernoulli, mle/exponential], count: 1, points: 2}
  - {templates: [conditional-independence/two-variables], points: 3}
