# The whole course, one card for each skill, with new numbers at every review:
#   gen --recipe decks/course.yaml --format anki
title: Probability
versions: 31
sections:
  - topics: [all]
