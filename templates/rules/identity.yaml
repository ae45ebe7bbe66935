title: Is this identity always true?
level: 2
# The unknowns can give three events any joint distribution.
model:
  a: unknown(0, 1)
  b1: unknown(0, 1)
  b0: unknown(0, 1)
  c3: unknown(0, 1)
  c2: unknown(0, 1)
  c1: unknown(0, 1)
  c0: unknown(0, 1)
  A: bernoulli(a)
  B: bernoulli(b1 if A else b0)
  C: bernoulli([c0, c1, c2, c3][2 * A + B])
cases:
  - question: |
      Here is a claim about events $A$ and $B$.
      $$P(A \cup B) = P(A) + P(B) - P(A \cap B)$$
    params:
      reason: '"Adding the two events counts their overlap twice, and the last term takes it off once."'
    steps: {holds: True}
    parts:
      - prompt: &prompt Is the claim true for all events?
        ask: always(P(A or B) == P(A) + P(B) - P(A and B))
        answer: holds
        mistakes: &mistakes
          - {value: not holds, why: '\var{reason}'}
  - question: |
      Here is a claim about events $A$ and $B$.
      $$P(A \cup B) = P(A) + P(B)$$
    params:
      reason: '"It holds only for events that cannot happen together; otherwise the overlap is counted twice."'
    steps: {holds: False}
    yields:
      example: counterexample(abs(P(A or B) - (P(A) + P(B))) < 0.02, [probability_table(A, B), P(A or B), P(A) + P(B)])
    parts:
      - prompt: *prompt
        ask: always(P(A or B) == P(A) + P(B))
        answer: holds
        mistakes: *mistakes
    solution: &refuted |
      No. \var{reason} One counterexample is enough. Take this joint distribution:
      \var{example[0]}
      The left side is \var{example[1] | round(3)}, but the right side is \var{example[2] | round(3)}.
  - question: |
      Here is a claim about events $A$ and $B$.
      $$P(A \cap B) = P(A \mid B)\,P(B)$$
    params:
      reason: '"It is the definition of conditional probability, multiplied out."'
    steps: {holds: True}
    parts:
      - prompt: &conditional Is the claim true for all events, as long as its conditional probabilities are defined?
        ask: always(P(A and B) == P(A, given=B) * P(B))
        answer: holds
        mistakes: *mistakes
  - question: |
      Here is a claim about events $A$ and $B$.
      $$P(A \cap B) = P(A)\,P(B)$$
    params:
      reason: '"It holds only for independent events."'
    steps: {holds: False}
    yields:
      example: counterexample(abs(P(A and B) - (P(A) * P(B))) < 0.02, [probability_table(A, B), P(A and B), P(A) * P(B)])
    parts:
      - prompt: *prompt
        ask: always(P(A and B) == P(A) * P(B))
        answer: holds
        mistakes: *mistakes
    solution: *refuted
  - question: |
      Here is a claim about events $A$ and $B$.
      $$P(A \mid B) + P(\text{not } A \mid B) = 1$$
    params:
      reason: '"Under one and the same condition, an event either happens or does not."'
    steps: {holds: True}
    parts:
      - prompt: *conditional
        ask: always(P(A, given=B) + P(not A, given=B) == 1)
        answer: holds
        mistakes: *mistakes
  - question: |
      Here is a claim about events $A$ and $B$.
      $$P(A \mid B) + P(A \mid \text{not } B) = 1$$
    params:
      reason: '"The two terms describe different groups, so nothing ties their sum."'
    steps: {holds: False}
    yields:
      example: counterexample(abs(P(A, given=B) + P(A, given=not B) - (1)) < 0.02, [probability_table(A, B), P(A, given=B) + P(A, given=not B), 1])
    parts:
      - prompt: *conditional
        ask: always(P(A, given=B) + P(A, given=not B) == 1)
        answer: holds
        mistakes: *mistakes
    solution: *refuted
  - question: |
      Here is a claim about events $A$ and $B$.
      $$P(A \mid B)\,P(B) = P(B \mid A)\,P(A)$$
    params:
      reason: '"Both sides are the probability of both events. Dividing through gives Bayes'' rule."'
    steps: {holds: True}
    parts:
      - prompt: *conditional
        ask: always(P(A, given=B) * P(B) == P(B, given=A) * P(A))
        answer: holds
        mistakes: *mistakes
  - question: |
      Here is a claim about events $A$ and $B$.
      $$P(A \mid B) = P(B \mid A)\,P(A)$$
    params:
      reason: '"The right side still needs dividing by $P(B)$; without that, the sides are only proportional."'
    steps: {holds: False}
    yields:
      example: counterexample(abs(P(A, given=B) - (P(B, given=A) * P(A))) < 0.02, [probability_table(A, B), P(A, given=B), P(B, given=A) * P(A)])
    parts:
      - prompt: *conditional
        ask: always(P(A, given=B) == P(B, given=A) * P(A))
        answer: holds
        mistakes: *mistakes
    solution: *refuted
  - question: |
      Here is a claim about events $A$ and $B$.
      $$P(A) = P(A \cap B) + P(A \cap \text{not } B)$$
    params:
      reason: '"$A$ happens either with $B$ or without it, and never both ways."'
    steps: {holds: True}
    parts:
      - prompt: *prompt
        ask: always(P(A) == P(A and B) + P(A and not B))
        answer: holds
        mistakes: *mistakes
  - question: |
      Here is a claim about events $A$ and $B$.
      $$P(A) = P(A \mid B) + P(A \mid \text{not } B)$$
    params:
      reason: '"Each term needs weighting by the probability of its condition."'
    steps: {holds: False}
    yields:
      example: counterexample(abs(P(A) - (P(A, given=B) + P(A, given=not B))) < 0.02, [probability_table(A, B), P(A), P(A, given=B) + P(A, given=not B)])
    parts:
      - prompt: *conditional
        ask: always(P(A) == P(A, given=B) + P(A, given=not B))
        answer: holds
        mistakes: *mistakes
    solution: *refuted
  - question: |
      Here is a claim about events $A$, $B$ and $C$.
      $$P(A, B, C) = P(A \mid B, C)\,P(B \mid C)\,P(C)$$
    params:
      reason: '"It is the chain rule, in which each factor is conditional on all that follow it."'
    steps: {holds: True}
    parts:
      - prompt: *conditional
        ask: always(P(A and B and C) == P(A, given=B and C) * P(B, given=C) * P(C))
        answer: holds
        mistakes: *mistakes
  - question: |
      Here is a claim about events $A$, $B$ and $C$.
      $$P(A, B, C) = P(A \mid B, C)\,P(B)\,P(C)$$
    params:
      reason: '"It drops the condition $C$ from the middle factor, which assumes that $B$ and $C$ are independent."'
    steps: {holds: False}
    yields:
      example: counterexample(abs(P(A and B and C) - (P(A, given=B and C) * P(B) * P(C))) < 0.02, [probability_table(A, B, C), P(A and B and C), P(A, given=B and C) * P(B) * P(C)])
    parts:
      - prompt: *conditional
        ask: always(P(A and B and C) == P(A, given=B and C) * P(B) * P(C))
        answer: holds
        mistakes: *mistakes
    solution: *refuted
  - question: |
      Here is a claim about events $A$, $B$ and $C$.
      $$P(A, B \mid C) = P(A \mid B, C)\,P(B \mid C)$$
    params:
      reason: '"It is the product rule, with the condition $C$ kept in every term."'
    steps: {holds: True}
    parts:
      - prompt: *conditional
        ask: always(P(A and B, given=C) == P(A, given=B and C) * P(B, given=C))
        answer: holds
        mistakes: *mistakes
  - question: |
      Here is a claim about events $A$, $B$ and $C$.
      $$P(A, B \mid C) = P(A \mid C)\,P(B \mid C)$$
    params:
      reason: '"That is conditional independence, which is an assumption and not a law."'
    steps: {holds: False}
    yields:
      example: counterexample(abs(P(A and B, given=C) - (P(A, given=C) * P(B, given=C))) < 0.02, [probability_table(A, B, C), P(A and B, given=C), P(A, given=C) * P(B, given=C)])
    parts:
      - prompt: *conditional
        ask: always(P(A and B, given=C) == P(A, given=C) * P(B, given=C))
        answer: holds
        mistakes: *mistakes
    solution: *refuted
  - question: |
      Here is a claim about events $A$, $B$ and $C$.
      $$P(A \mid B, C) = \frac{P(B \mid A, C)\,P(A \mid C)}{P(B \mid C)}$$
    params:
      reason: '"It is Bayes'' rule, with the condition $C$ kept in every term."'
    steps: {holds: True}
    parts:
      - prompt: *conditional
        ask: always(P(A, given=B and C) == P(B, given=A and C) * P(A, given=C) / P(B, given=C))
        answer: holds
        mistakes: *mistakes
  - question: |
      Here is a claim about events $A$ and $B$.
      $$P(A \mid B) = P(B \mid A)$$
    params:
      reason: '"The two sides divide the same overlap by different events."'
    steps: {holds: False}
    yields:
      example: counterexample(abs(P(A, given=B) - (P(B, given=A))) < 0.02, [probability_table(A, B), P(A, given=B), P(B, given=A)])
    parts:
      - prompt: *conditional
        ask: always(P(A, given=B) == P(B, given=A))
        answer: holds
        mistakes: *mistakes
    solution: *refuted
solution: |
  Yes. \var{reason} The claim needs no assumption such as independence: it holds whenever its terms are defined.
