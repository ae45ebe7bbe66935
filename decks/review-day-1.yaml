# The day after a lesson: each core skill, with a worked example first.
#   gen --recipe decks/review-day-1.yaml --format pdf
title: Review, day 1
instructions: Read each worked example, cover it up, then try the questions that follow.
sections:
  - {title: Bayes' rule, topics: [bayes], level: 1, count: 2, example: true}
  - {title: Standard error, topics: [standard-error], level: 1, count: 2, example: true}
  - {title: Maximum likelihood, topics: [mle], level: 1, count: 2, example: true}
  - {title: Independence, topics: [conditional-independence], level: 1, count: 2, example: true}
