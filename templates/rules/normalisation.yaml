title: Normalising scores into probabilities
level: 1
stories:
  - {setting: A classifier scores the three possible topics of an article, names: [Sport, Politics, Science]}
  - {setting: A diagnostic tool scores the three possible causes of a fault, names: [Power, Network, Disk]}
  - {setting: A robot scores the three rooms that it could be in, names: [Hall, Kitchen, Office]}
params:
  unit: one_of(0.001, 0.002, 0.005)
  scores: '[unit * k for k in distinct(3, range(2, 40))]'
  asked: between(0, 2)
model:
  alpha: unknown(0, 1000)
  Truth: categorical([0, 1, 2], shares(scores))
steps:
  total: sum(scores)
  constant: 1 / total
  chance: scores[asked] / total
question: |
  \var{setting}. The probability of each is its score times a constant $\alpha$, the same for all three.
  \var{data_table(["", names], ["Score", scores])}
parts:
  - prompt: Find $\alpha$.
    ask: solve(alpha, alpha * scores[0] == P(Truth == 0))
    answer: constant
    decimals: 3
    mistakes:
      - value: total
        why: That is the scores' total. The constant is its reciprocal.
      - value: 1 / max(scores)
        why: That makes the largest score 1. It is their total that must be 1.
  - prompt: Find the probability of "\var{names[asked]}".
    ask: P(Truth == asked)
    answer: chance
    decimals: 3
    mistakes:
      - value: scores[asked]
        why: A score is only proportional to the probability. Divide it by the total.
      - value: scores[asked] / (total - scores[asked])
        why: That is the odds. The total includes this score too.
solution: |
  The three probabilities must add up to 1, and that fixes the constant.
  $$\text{total} = \var{total | work}$$
  $$\alpha = \var{constant | work}$$
  $$P(\text{\var{names[asked]}}) = \var{chance | work}$$
  This is why Bayes' rule can be written with $\propto$: its denominator can be recovered at the end.
