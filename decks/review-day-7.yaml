# A week on: topics mixed and unlabelled, so that choosing the method is part of the work.
#   gen --recipe decks/review-day-7.yaml --format pdf
title: Review, day 7
instructions: Work from memory. Before each calculation, write down which idea it needs.
sections:
  - {topics: [bayes, standard-error, mle, conditional-independence], level: 2, count: 4}
  - {topics: [bayes, standard-error, mle, conditional-independence], level: 3, count: 4}
