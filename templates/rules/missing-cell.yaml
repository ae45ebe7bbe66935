title: A missing cell and a marginal
level: 1
stories:
  - {unit: order, about: the channel and size, labels: [[Online, In store], [Small, Medium, Large]]}
  - {unit: support ticket, about: the day and priority, labels: [[Weekday, Weekend], [Low priority, Normal, Urgent]]}
  - {unit: patient, about: the treatment and outcome, labels: [[Treated, Untreated], [Worse, Unchanged, Better]]}
params:
  cells: '[0.03 + cell for cell in split(0.82, 6, 0.01)]'
  row: between(0, 1)
  column: between(0, 2)
model:
  R, C: joint(cells, [[0, 1], [0, 1, 2]])
steps:
  shown: '[cells[k] for k in range(6) if k != 3 * row + column]'
  missing: 1 - sum(shown)
  partner: cells[3 * (1 - row) + column]
  marginal: missing + partner
question: |
  The table gives the joint distribution of \var{about} of a randomly chosen \var{unit}. One entry is missing.
  \var{probability_table(R, C, labels=labels, hide=[row, column])}
parts:
  - prompt: Find the missing probability.
    ask: P(R == row and C == column)
    answer: missing
    decimals: 3
    mistakes:
      - value: 1 - sum(cells[3 * row + k] for k in range(3) if k != column)
        why: That makes one row add up to 1. In a joint table, it is all the cells together that do.
      - value: 1 - partner
        why: That makes one column add up to 1. In a joint table, it is all the cells together that do.
  - prompt: Find the probability of "\var{labels[1][column]}".
    ask: P(C == column)
    answer: marginal
    decimals: 3
    mistakes:
      - value: partner
        why: That is one cell of the column. Add the other, which is the missing one.
      - value: missing * partner
        why: The column's cells are different ways for it to happen, so they add.
      - value: marginal / 2
        why: The cells of a joint table are already weighted. Add them; do not average.
solution: |
  The cells cover every possibility once, so they add up to 1.
  $$\text{missing} = \var{missing | work}$$
  To get one fact's probability, add over the other fact:
  $$P(\text{\var{labels[1][column]}}) = \var{marginal | work}$$
  This sum is called a marginal, because it would stand in the table's margin.
