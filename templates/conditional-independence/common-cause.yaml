title: Dependent overall, independent given the class
level: 3
stories:
  - {units: emails, unit: an email, it: the email, trait: are spam, member: is spam, members: spam emails, a: has a link, b: has an image}
  - {units: patients at a clinic, unit: a patient, it: the patient, trait: have flu, member: has flu, members: patients with flu, a: has a fever, b: has a cough}
  - {units: pumps at a plant, unit: a pump, it: the pump, trait: are worn, member: is worn, members: worn pumps, a: vibrates, b: leaks}
params:
  prior: one_of(0.1, 0.2, 0.25, 0.3, 0.4)
  a_in: between(0.6, 0.9, 0.1)
  a_out: between(0.1, 0.3, 0.1)
  b_in: between(0.5, 0.9, 0.1)
  b_out: between(0.05, 0.3, 0.05)
model:
  H: bernoulli(prior)
  F: bernoulli(a_in if H else a_out)
  G: bernoulli(b_in if H else b_out)
steps:
  overall: prior * b_in + (1 - prior) * b_out
  first: prior * a_in + (1 - prior) * a_out
  both: prior * a_in * b_in + (1 - prior) * a_out * b_out
  after_a: both / first
  within: prior * a_in * b_in / (prior * a_in)
question: |
  Of all \var{units}, \var{prior | pct} \var{trait}. Let $F$ be the event that \var{unit} \var{a}, and $G$ the event that
  \var{it} \var{b}. Among \var{members}, $F$ has probability \var{a_in} and $G$ has probability \var{b_in}. Among the
  rest, these are \var{a_out} and \var{b_out}. Within each of the two groups, $F$ and $G$ are independent.
parts:
  - prompt: Find $P(G)$.
    ask: P(G)
    answer: overall
    decimals: 3
    mistakes:
      - value: prior * b_in
        why: That counts only the \var{members}. $G$ happens among the rest too.
      - value: (b_in + b_out) / 2
        why: Weight each group's rate by the group's share.
  - prompt: Find $P(G \mid F)$.
    ask: P(G, given=F)
    answer: after_a
    decimals: 3
    mistakes:
      - value: overall
        why: $F$ and $G$ are independent only within each group. Overall, $F$ points to the group in which $G$ is common.
      - value: both
        why: That is $P(F, G)$. Divide it by $P(F)$.
  - prompt: Find the probability of $G$ given that \var{it} \var{member} and \var{a}.
    ask: P(G, given=F and H)
    answer: within
    decimals: 3
    mistakes:
      - value: a_in * b_in
        why: That is the chance of both events in this group. Here $F$ is given.
      - value: after_a
        why: That ignores the known group, which is all that $F$ could have told you about.
solution: |
  $F$ says something about $G$ only by hinting at the group. Multiply within each group, then add the groups.
  $$P(G) = \var{overall | work}$$
  $$P(F) = \var{first | work}$$
  $$P(F, G) = \var{both | work}$$
  $$P(G \mid F) = \var{after_a | work}$$
  That exceeds $P(G)$, so overall the events are dependent. Write $H$ for the event that \var{it} \var{member}.
  Once that is known, $F$ adds nothing:
  $$P(G \mid F, H) = \var{within | work}$$
  This is the pattern that naive Bayes assumes.
