title: Conditionals from a three-variable table
level: 1
stories:
  - {unit: customer, units: a shop's customers, labels: [[Local, Visitor], [Weekday, Weekend], [Card, Cash]], a: [is local, is a visitor], b: [comes on a weekday, comes at the weekend], c: pays by card}
  - {unit: patient, units: a clinic's patients, labels: [[New, Returning], [Over 60, 60 or under], [Morning, Afternoon]], a: [is new, is returning], b: [is over 60, is 60 or under], c: comes in the morning}
  - {unit: email, units: a company's emails, labels: [[Link, No link], [Internal, External], [Image, No image]], a: [has a link, has no link], b: [is internal, is external], c: has an image}
params:
  cells: '[0.02 + cell for cell in split(0.84, 8, 0.01)]'
  i: between(0, 1)
  j: between(0, 1)
model:
  A, B, C: joint(cells)
steps:
  row: 4 * i + 2 * j
  both_given: cells[row] / (cells[row] + cells[row + 1])
  with_b: cells[2 * j] + cells[2 * j + 4]
  all_b: cells[2 * j] + cells[2 * j + 1] + cells[2 * j + 4] + cells[2 * j + 5]
  one_given: with_b / all_b
  all_c: cells[0] + cells[2] + cells[4] + cells[6]
question: |
  The table gives the joint distribution of three features of \var{units}. One \var{unit} is picked at random.
  \var{probability_table(A, B, C, labels=labels)}
parts:
  - prompt: Given that the \var{unit} \var{a[i]} and \var{b[j]}, what is the probability that the \var{unit} \var{c}?
    ask: P(C, given=A == (i == 0) and B == (j == 0))
    answer: both_given
    decimals: 3
    mistakes:
      - value: cells[row]
        why: That is the joint probability of all three facts. Divide it by the probability of the condition.
      - value: cells[row] / all_c
        why: That divides by the column, which reverses the condition.
  - prompt: Given only that the \var{unit} \var{b[j]}, what is the probability that the \var{unit} \var{c}?
    ask: P(C, given=B == (j == 0))
    answer: one_given
    decimals: 3
    mistakes:
      - value: with_b
        why: That is a joint probability. Divide it by the probability of the condition.
      - value: with_b / all_c
        why: That divides by the column, which reverses the condition.
      - value: mean([cells[k] / (cells[k] + cells[k + 1]) for k in [2 * j, 2 * j + 4]])
        why: That averages two rows' rates as if the rows were equally likely. Add the cells first.
solution: |
  Keep only the rows that fit the condition, and see what share of them lies in the first column.
  With both facts given, one row is left:
  $$\var{both_given | work}$$
  With only "\var{labels[1][j]}" given, two rows are left, and the unmentioned fact is summed out:
  $$P(\text{\var{labels[1][j]}}) = \var{all_b | work}$$
  $$P(\text{\var{labels[2][0]}, \var{labels[1][j]}}) = \var{with_b | work}$$
  $$P(\text{\var{labels[2][0]}} \mid \text{\var{labels[1][j]}}) = \var{one_given | work}$$
