title: Are two variables independent?
level: 1
stories:
  - {units: visitors to a site, unit: visitor, rows: [Saw page A, Saw page B], columns: [Read on, Left]}
  - {units: parts from a factory, unit: part, rows: [Day shift, Night shift], columns: [Painted, Unpainted]}
  - {units: patients in a trial, unit: patient, rows: [Drug, Placebo], columns: [Recovered, Still ill]}
params:
  sizes: distinct(2, range(40, 260, 20))
  rate: between(0.15, 0.75, 0.05)
  gap: one_of(0, one_of(-0.1, -0.05, 0.05, 0.1))
  counts: '[sizes[0] * rate, sizes[0] * (1 - rate), sizes[1] * (rate + gap), sizes[1] * (1 - rate - gap)]'
  total: sum(sizes)
model:
  A, B: joint(shares(counts))
steps:
  first: counts[0] / (counts[0] + counts[1])
  second: counts[2] / (counts[2] + counts[3])
  same: first == second
checks:
  first: P(B, given=A)
  second: P(B, given=not A)
question: |
  The table counts \var{total} \var{units}. One of them is picked at random.
  \var{count_table(A, B, total=total, labels=[rows, columns], totals=False)}
parts:
  - prompt: For that \var{unit}, are the events "\var{rows[0]}" and "\var{columns[0]}" exactly independent?
    ask: independent(A, B)
    answer: same
    mistakes:
      - value: not same
        why: |
          \block{if same}
          The counts differ between the rows only because the rows differ in size. Compare proportions.
          \block{else}
          The two rows' proportions differ, and independence needs them to be exactly equal.
          \block{endif}
solution: |
  Two events are independent when learning one leaves the other's chance unchanged, so compare the rows' rates.
  $$P(\text{\var{columns[0]}} \mid \text{\var{rows[0]}}) = \var{first | work}$$
  $$P(\text{\var{columns[0]}} \mid \text{\var{rows[1]}}) = \var{second | work}$$
  \block{if same}
  They are equal: the row says nothing about the column, so the events are independent.
  \block{else}
  They differ: the row says something about the column, so the events are dependent.
  \block{endif}
