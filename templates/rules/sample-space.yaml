title: Counting outcomes in a sample space
level: 1
stories:
  - {setting: Two fair dice are rolled, marks: faces, a: 'one_of(4, 6, 8)', b: 'one_of(4, 6, 8)'}
  - {setting: Two fair spinners are spun, marks: equal sectors}
  - {setting: A ticket is drawn at random from each of two hats, marks: tickets}
params:
  a: between(3, 8)
  b: between(4, 10)
model:
  X: categorical(range(1, a + 1))
  Y: categorical(range(1, b + 1))
cases:
  - params:
      limit: between(5, a + b - 1)
    steps:
      ways: '[len([y for y in range(1, b + 1) if x + y >= limit]) for x in range(1, a + 1)]'
    parts:
      - prompt: What is the probability that the two numbers add up to at least \var{limit}?
        ask: P(X + Y >= limit)
        answer: chance
        decimals: 4
        mistakes:
          - value: (a + b - limit + 1) / (a + b - 1)
            why: That treats all totals as equally likely. It is the pairs that are equally likely.
          - value: len([x for x in range(1, a + 1) for y in range(1, b + 1) if x + y > limit]) / size
            why: '"At least \var{limit}" includes \var{limit} itself.'
          - value: 1 - chance
            why: That is the chance of a total below \var{limit}.
  - params:
      limit: between(2, min(a, b))
    steps:
      ways: '[b if x >= limit else b - limit + 1 for x in range(1, a + 1)]'
    parts:
      - prompt: What is the probability that at least one of the two numbers is \var{limit} or more?
        ask: P(X >= limit or Y >= limit)
        answer: chance
        decimals: 4
        mistakes:
          - value: chance - (a - limit + 1) * (b - limit + 1) / size
            why: That is the chance of exactly one. "At least one" includes the outcomes with both.
          - value: (a - limit + 1) / a + (b - limit + 1) / b
            why: Adding the two chances counts twice the outcomes with both.
          - value: (a - limit + 1) * (b - limit + 1) / size
            why: That is the chance that both are \var{limit} or more.
steps:
  size: a * b
  favourable: sum(ways)
  chance: favourable / size
question: |
  \var{setting}, independently. \block{if a == b}Each has \var{marks} numbered 1 to \var{a}.\block{else}One has \var{marks} numbered 1 to \var{a}, and
  the other 1 to \var{b}.\block{endif}
solution: |
  The outcomes are the ordered pairs, all equally likely, and there are $\var{size | work}$ of them.
  For each first number from 1 to \var{a}, count the second numbers that put the pair in the event:
  $$\var{favourable | work}$$
  $$P = \var{chance | work}$$
  An event is a set of outcomes; its probability is their share of the sample space.
