# Three days on: longer problems from memory, still grouped by topic.
#   gen --recipe decks/review-day-3.yaml --format pdf
title: Review, day 3
instructions: Work from memory, then check the key. Redo any question that you got wrong.
sections:
  - {title: Bayes' rule, topics: [bayes], level: 2, count: 2}
  - {title: Standard error, topics: [standard-error], level: 2, count: 2}
  - {title: Maximum likelihood, topics: [mle], level: 2, count: 2}
  - {title: Independence, topics: [conditional-independence], level: 2, count: 2}
