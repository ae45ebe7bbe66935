# Each topic's title, in course order. A title is the default name of its Anki deck.
rules: Rules of probability
bayes: Bayes' rule
conditional-independence: Conditional independence
networks: Bayesian networks
distributions: Distributions
standard-error: Standard error
mle: Maximum likelihood
map: MAP estimation
monte-carlo: Monte Carlo
