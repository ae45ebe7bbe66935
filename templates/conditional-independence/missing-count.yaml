title: The count that makes two variables conditionally independent
level: 2
stories:
  - {units: students, groups: [First year, Final year], rows: [Has a job, No job], columns: [Owns a car, No car], third: the year}
  - {units: orders, groups: [Domestic, Overseas], rows: [Express, Standard], columns: [Insured, Uninsured], third: the destination}
  - {units: sensors, groups: [Indoor, Outdoor], rows: [Brand 1, Brand 2], columns: [Drifted, Stable], third: the location}
params:
  first_sizes: distinct(2, range(2, 9))
  first_mix: distinct(2, range(2, 8))
  second_sizes: distinct(2, range(2, 10))
  second_mix: distinct(2, range(2, 10))
  known: '[size * part for size in first_sizes for part in first_mix]'
  beside: second_sizes[0] * second_mix[1]
  under: second_sizes[1] * second_mix[0]
  across: second_sizes[1] * second_mix[1]
model:
  x: unknown(0, 200, whole=True)
  C, A, B: joint(shares([known, x, beside, under, across]))
steps:
  missing: beside * under / across
require:
  - first_mix[0] * second_mix[1] != first_mix[1] * second_mix[0]
question: |
  The table counts some \var{units}. For one picked at random, "\var{rows[0]}" and "\var{columns[0]}" are exactly
  independent given \var{third}.

  | | | \var{columns[0]} | \var{columns[1]} |
  |:--|:--|--:|--:|
  | \var{groups[0]} | \var{rows[0]} | \var{known[0]} | \var{known[1]} |
  | \var{groups[0]} | \var{rows[1]} | \var{known[2]} | \var{known[3]} |
  | \var{groups[1]} | \var{rows[0]} | $x$ | \var{beside} |
  | \var{groups[1]} | \var{rows[1]} | \var{under} | \var{across} |
parts:
  - prompt: Find the missing count $x$.
    ask: solve(x, P(B, given=A and not C) == P(B, given=not A and not C))
    answer: missing
    decimals: 0
    mistakes:
      - value: beside * known[0] / known[1]
        why: That borrows the ratio from the other group. Each group may have a ratio of its own.
      - value: beside * across / under
        why: The ratio is upside down. Keep the columns in the same order in both rows.
      - value: abs(beside + under - across)
        why: Independence makes the rows proportional; it does not give them equal differences.
solution: |
  Conditional independence means that, within each group, both rows split in the same ratio. Only the group
  "\var{groups[1]}" bears on $x$:
  $$\frac{x}{\var{beside}} = \frac{\var{under}}{\var{across}}$$
  $$x = \var{missing | work}$$
  The other group's rows are proportional too, but in a different ratio, which conditional independence allows.
