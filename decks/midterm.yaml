# A 90-minute exam, out of 60:
#   gen --recipe decks/midterm.yaml --versions 4 --format pdf
title: Probability midterm
instructions: You have 90 minutes. You may use a calculator, but no notes. Show your working.
space: large
sections:
  - title: Foundations
    topics: [rules, distributions]
    level: 1
    count: 4
    points: 3
  - title: Evidence and independence
    topics: [bayes, conditional-independence]
    level: 2
    count: 4
    points: 4
  - title: Estimation
    topics: [standard-error, mle]
    level: 2
    count: 4
    points: 5
  - title: Harder problems
    topics: [bayes, networks, mle]
    level: 3
    count: 2
    points: 6
