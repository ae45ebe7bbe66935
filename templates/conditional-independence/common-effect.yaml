title: Independent overall, dependent given an effect
level: 3
stories:
  - {units: applicants, unit: an applicant, it: the applicant, a: passes the written test, b: passes the practical test, effect: is shortlisted, rule: at least one of the two is passed}
  - {units: parts, unit: a part, it: the part, a: has a scratch, b: is the wrong size, effect: is rejected, rule: it has at least one of the two faults}
  - {units: payments, unit: a payment, it: the payment, a: is over €100, b: comes from abroad, effect: is reviewed, rule: at least one of the two is true}
params:
  p: between(0.05, 0.45, 0.01)
  q: between(0.10, 0.50, 0.05)
model:
  A: bernoulli(p)
  B: bernoulli(q)
  Selected: A or B
steps:
  selected: 1 - (1 - p) * (1 - q)
  among_selected: p / selected
  explained: p * q / q
require:
  - p != q
question: |
  With probability \var{p}, \var{unit} \var{a}. Independently, \var{it} \var{b} with probability \var{q}.
  \var{it | capitalize} \var{effect} exactly when \var{rule}.
parts:
  - prompt: Given that \var{unit} \var{effect}, what is the probability that \var{it} \var{a}?
    ask: P(A, given=Selected)
    answer: among_selected
    decimals: 3
    mistakes:
      - value: p
        why: That is the chance among all \var{units}. Selection removes those with neither cause.
      - value: p / (p + q)
        why: Adding the two chances counts twice those with both causes.
  - prompt: Given that \var{unit} \var{effect} and \var{b}, what is the probability that \var{it} \var{a}?
    ask: P(A, given=Selected and B)
    answer: explained
    decimals: 3
    mistakes:
      - value: among_selected
        why: The two causes are independent overall, but not among the selected. One cause explains the selection away.
      - value: p * q
        why: That is the chance of both causes among all \var{units}. Here one of them is given.
solution: |
  Write $A$ and $B$ for the two causes, in the order given, and $S$ for the selection. Each cause guarantees $S$.
  $$P(S) = \var{selected | work}$$
  $$P(A \mid S) = \var{among_selected | work}$$
  Once $B$ is known, $S$ is no news:
  $$P(A \mid S, B) = \frac{P(A, B)}{P(B)} = \var{explained | work}$$
  Among the selected, learning $B$ lowers the chance of $A$. Conditioning on a common effect can make independent causes dependent.
