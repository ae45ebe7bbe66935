title: The overall rate from the rates in each group
level: 1
stories:
  - {units: circuit boards, who: that, first: come from line 1, second: come from line 2, outcome: are defective, groups: [Line 1, Line 2], results: [Defective, Sound]}
  - {units: visitors to a shop's website, who: who, first: use a phone, second: use a computer, outcome: buy something, groups: [Phone, Computer], results: [Buys, Leaves]}
  - {units: parcels from a depot, who: that, first: go by road, second: go by rail, outcome: arrive late, groups: [Road, Rail], results: [Late, On time]}
  - {units: patients on a ward, who: who, first: are over 65, second: are 65 or under, outcome: are readmitted, groups: [Over 65, Younger], results: [Readmitted, Not readmitted]}
params:
  share: between(0.10, 0.90, 0.05)
  rate_first: between(0.02, 0.25, 0.01)
  rate_second: between(0.02, 0.25, 0.01)
model:
  First: bernoulli(share)
  Outcome: bernoulli(rate_first if First else rate_second)
steps:
  from_first: share * rate_first
  from_second: (1 - share) * rate_second
  overall: from_first + from_second
require:
  - abs(rate_first - rate_second) >= 0.04
question: |
  Of the \var{units}, \var{share | pct} \var{first} and the rest \var{second}. Among those \var{who} \var{first},
  \var{rate_first | pct} \var{outcome}. Among those \var{who} \var{second}, \var{rate_second | pct} \var{outcome}.
parts:
  - prompt: What proportion of all of them \var{outcome}?
    ask: P(Outcome)
    answer: overall
    decimals: 4
    mistakes:
      - value: (rate_first + rate_second) / 2
        why: A plain average treats the two groups as equal in size. Weight each rate by its group's share.
      - value: rate_first + rate_second
        why: The two rates are shares of different groups, so they cannot simply be added.
      - value: share * rate_second + (1 - share) * rate_first
        why: Each rate is weighted by the other group's share.
      - value: from_first
        why: That counts only those \var{who} \var{first}. Add the other group.
solution: |
  Weight each group's rate by the group's share, and add.
  \var{probability_tree(First, Outcome, labels=[groups, results], highlight=Outcome)}
  $$\var{from_first | work}$$
  $$\var{from_second | work}$$
  $$P(\text{\var{results[0]}}) = \var{overall | work}$$
  Out of \var{population()}, that is \var{frequency(First and Outcome)} from the first group and
  \var{frequency(Outcome and not First)} from the second, \var{frequency(Outcome)} in all. The overall rate
  lies between the two rates, nearer to that of the larger group.
