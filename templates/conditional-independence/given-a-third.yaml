title: Are two variables independent given a third?
level: 2
stories:
  - {units: patients, labels: [[Flu, No flu], [Fever, No fever], [Cough, No cough]], third: whether the patient has flu}
  - {units: emails, labels: [[Spam, Not spam], [Link, No link], [Image, No image]], third: whether the email is spam}
  - {units: machines, labels: [[Old, New], [Noisy, Quiet], [Runs hot, Runs cool]], third: whether the machine is old}
params:
  sizes: concat(sorted(distinct(2, range(10, 90, 10))), sorted(distinct(2, range(10, 90, 10))))
  rates: '[between(0.5, 0.8, 0.1), between(0.2, 0.4, 0.1)]'
  shift: one_of(-0.1, 0.1)
  gaps: one_of([0, 0], one_of([0, shift], [0, shift], [shift, 0], [shift, shift]))
  rows: '[[sizes[1], rates[0] + gaps[0]], [sizes[0], rates[0]], [sizes[2], rates[1] + gaps[1]], [sizes[3], rates[1]]]'
  counts: flatten([[size * rate, size * (1 - rate)] for size, rate in rows])
  total: sum(sizes)
model:
  C, A, B: joint(shares(counts))
steps:
  found: '[counts[k] / (counts[k] + counts[k + 1]) for k in [0, 2, 4, 6]]'
  first_same: found[0] == found[1]
  second_same: found[2] == found[3]
  holds: first_same and second_same
question: |
  The table counts \var{total} \var{units}. One of them is picked at random.
  \var{count_table(C, A, B, total=total, labels=labels, totals=False)}
parts:
  - prompt: Are "\var{labels[1][0]}" and "\var{labels[2][0]}" exactly independent, given \var{third}?
    ask: independent(A, B, given=[C])
    answer: holds
    mistakes:
      - value: not holds
        why: |
          \block{if holds}
          Pooling the two groups can show a link that exists in neither. Test within each group.
          \block{elif first_same or second_same}
          They are independent in one group only. Conditional independence must hold in every group.
          \block{else}
          The two rates differ within each group, and independence needs them to be exactly equal.
          \block{endif}
solution: |
  Test each group on its own: is the rate of "\var{labels[2][0]}" the same with and without "\var{labels[1][0]}"?

  - \var{labels[0][0]}: $\var{found[0] | work}$ with it, and $\var{found[1] | work}$ without. These \var{"agree" if first_same else "differ"}.
  - \var{labels[0][1]}: $\var{found[2] | work}$ with it, and $\var{found[3] | work}$ without. These \var{"agree" if second_same else "differ"}.

  \block{if holds}
  Once the group is known, one fact says nothing more about the other: they are conditionally independent.
  \block{else}
  A difference in any group is enough: they are not conditionally independent.
  \block{endif}
