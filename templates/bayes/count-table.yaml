title: Reading both conditionals from a table of counts
level: 1
stories:
  - {study: A clinic compares a rapid test with the true diagnosis, units: patients, who: who, trait: have the disease, result: test positive, rows: [Disease, No disease], columns: [Positive, Negative]}
  - {study: A team compares a spam filter's verdicts with the truth, units: emails, who: that, trait: are spam, result: are blocked, rows: [Spam, Not spam], columns: [Blocked, Delivered]}
  - {study: A factory compares a camera's verdicts with a full inspection, units: castings, who: that, trait: are flawed, result: are rejected, rows: [Flawed, Sound], columns: [Rejected, Passed]}
params:
  hits: between(15, 60)
  misses: between(2, 14)
  false_alarms: between(20, 120)
  total: one_of(500, 800, 1000, 1200, 2000)
  rest: total - hits - misses - false_alarms
model:
  Has, Flagged: joint(shares([hits, misses, false_alarms, rest]))
steps:
  forward: hits / (hits + misses)
  backward: hits / (hits + false_alarms)
question: |
  \var{study} for \var{total} \var{units}.
  \var{count_table(Has, Flagged, total=total, labels=[rows, columns], totals=False)}
parts:
  - prompt: Of the \var{units} \var{who} \var{trait}, what proportion \var{result}?
    ask: P(Flagged, given=Has)
    answer: forward
    decimals: 3
    mistakes:
      - value: backward
        why: That divides by those \var{who} \var{result}. Here the group is those \var{who} \var{trait}, a row.
      - value: hits / total
        why: That divides by all \var{units}. Keep only those \var{who} \var{trait}.
  - prompt: Of the \var{units} \var{who} \var{result}, what proportion \var{trait}?
    ask: P(Has, given=Flagged)
    answer: backward
    decimals: 3
    mistakes:
      - value: forward
        why: That divides by those \var{who} \var{trait}. Here the group is those \var{who} \var{result}, a column.
      - value: hits / total
        why: That divides by all \var{units}. Keep only those \var{who} \var{result}.
      - value: hits / false_alarms
        why: That is the odds within the column. A proportion divides by the column's total.
solution: |
  A condition picks the group to divide by. The same \var{hits} \var{units} are on top both times.
  The row "\var{rows[0]}" holds \var{frequency(Has, total)}:
  $$P(\text{\var{columns[0]}} \mid \text{\var{rows[0]}}) = \var{forward | work}$$
  The column "\var{columns[0]}" holds \var{frequency(Flagged, total)}:
  $$P(\text{\var{rows[0]}} \mid \text{\var{columns[0]}}) = \var{backward | work}$$
  The two differ because the column also holds \var{false_alarms} false alarms from the much larger second row.
