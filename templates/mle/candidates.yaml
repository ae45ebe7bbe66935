title: Which candidate makes the data likeliest
level: 2
stories:
  - {setting: Three machines make tiles of three grades, kind: machine, names: [Machine 1, Machine 2, Machine 3], outcomes: [premium, standard, budget], sample: 'Four tiles from one machine have, in order, the grades'}
  - {setting: Three models predict the next token of a text, kind: model, names: [Model 1, Model 2, Model 3], outcomes: [x, y, z], sample: 'Four tokens from one model are, in order,'}
  - {setting: Three spinners each land on one of three colours, kind: spinner, names: [Spinner 1, Spinner 2, Spinner 3], outcomes: [red, green, blue], sample: 'Four spins of one spinner give, in order,'}
params:
  chances: draws(3, split(1, 3, 0.1))
  seen: draws(4, one_of(outcomes))
  asked: between(0, 2)
model:
  which: unknown([0, 1, 2])
  Sample: observed(categorical(outcomes, chances[which]), seen)
steps:
  picks: '[position(outcomes, outcome) for outcome in seen]'
  likelihoods: '[prod(row[i] for i in picks) for row in chances]'
  best: position(likelihoods, max(likelihoods))
require:
  - len(unique(picks)) > 1
  - len(unique(likelihoods)) == 3
question: |
  \var{setting}, with these probabilities.
  \var{data_table(["", outcomes], [names[0], chances[0]], [names[1], chances[1]], [names[2], chances[2]])}
  \var{sample} \var{seen | words}. The four are independent.
parts:
  - prompt: Find the likelihood of \var{names[asked]} for this exact sequence.
    ask: likelihood(which=asked)
    answer: likelihoods[asked]
    decimals: 4
    mistakes:
      - value: sum(chances[asked][i] for i in picks)
        why: The chances of independent outcomes multiply; they do not add.
      - value: prod(chances[asked][i] for i in unique(picks))
        why: An outcome that occurs more than once contributes a factor each time.
      - value: likelihoods[asked] / sum(likelihoods)
        why: That is a posterior under equal priors. Likelihoods need not add up to 1.
  - prompt: Which \var{kind} is the maximum-likelihood choice?
    ask: argmax(which)
    answer: best
    choices:
      - {value: 0, text: '\var{names[0]}', why: 'This \var{kind} gives the whole sequence a lower probability than another does.'}
      - {value: 1, text: '\var{names[1]}', why: 'This \var{kind} gives the whole sequence a lower probability than another does.'}
      - {value: 2, text: '\var{names[2]}', why: 'This \var{kind} gives the whole sequence a lower probability than another does.'}
solution: |
  A candidate's likelihood is the probability that it gives to the data: one factor for each outcome.
  \block{for i in range(3)}
  $$\text{\var{names[i]}: } \var{likelihoods[i] | work}$$
  \block{endfor}
  \var{names[best]} has the largest. The sizes matter only in comparison: any one sequence is unlikely.
