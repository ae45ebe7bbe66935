title: MAP against maximum likelihood, among candidates
level: 2
stories:
  - {kinds: coin in a bag, unit: coin, names: [Type 1, Type 2, Type 3], rate: Chance of heads, trials: tosses of that coin, success: head, successes: heads}
  - {kinds: basketball player in a league, unit: player, names: [Type 1, Type 2, Type 3], rate: Chance of scoring, trials: free throws by that player, success: basket, successes: baskets}
  - {kinds: seed batch in a store, unit: batch, names: [Type 1, Type 2, Type 3], rate: Chance of sprouting, trials: sowings of one seed from that batch, success: sprout, successes: sprouts}
params:
  rates: distinct(3, [0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8])
  priors: shuffled(one_of([0.1, 0.2, 0.7], [0.1, 0.3, 0.6], [0.05, 0.15, 0.8], [0.1, 0.4, 0.5], [0.05, 0.45, 0.5], [0.05, 0.35, 0.6]))
  n: between(3, 6)
  k: between(0, n)
  others: n - k
model:
  which: categorical([0, 1, 2], priors)
  Sample: observed(bernoulli(rates[which]), concat(repeat(1, k), repeat(0, others)))
steps:
  likelihoods: '[p**k * (1 - p)**others for p in rates]'
  scores: '[prior * likelihood for prior, likelihood in zip(priors, likelihoods)]'
  likeliest: position(likelihoods, max(likelihoods))
  most_probable: position(scores, max(scores))
require:
  # The data and the shares favour different types, and each wins about as often as the other.
  - priors[likeliest] < max(priors)
  - count(likelihoods, max(likelihoods)) == 1 and count(scores, max(scores)) == 1
question: |
  There are three types of \var{kinds}.
  \var{data_table(["", names], ["Share of all", priors], [rate, rates])}
  One \var{unit} is picked at random. In \var{n} independent \var{trials}, the result is exactly
  \var{k | plural(success, successes)}.
parts:
  - prompt: Which type is the maximum-likelihood estimate?
    ask: argmax(which, prior=False)
    answer: likeliest
    choices:
      - {value: 0, text: '\var{names[0]}', why: &unlikely 'Another type gives these data a higher probability. The shares play no part here.'}
      - {value: 1, text: '\var{names[1]}', why: *unlikely}
      - {value: 2, text: '\var{names[2]}', why: *unlikely}
  - prompt: Which type is the MAP estimate, the most probable given the data?
    ask: argmax(which)
    answer: most_probable
    choices:
      - {value: 0, text: '\var{names[0]}', why: &improbable 'Another type has a larger product of share and likelihood. Neither decides alone.'}
      - {value: 1, text: '\var{names[1]}', why: *improbable}
      - {value: 2, text: '\var{names[2]}', why: *improbable}
solution: |
  Maximum likelihood compares how well each type explains the data; MAP first multiplies by the prior. The number
  of possible orders is the same for every type, so leave it out.

  \block{for i in range(3)}
  - \var{names[i]}: likelihood $\var{likelihoods[i] | work}$, and with the prior $\var{scores[i] | work}$
  \block{endfor}

  \block{if likeliest == most_probable}
  \var{names[likeliest]} wins both times: here the prior does not overturn the data.
  \block{else}
  \var{names[likeliest]} explains the data best, but \var{names[most_probable]} is more common, by enough to make it the most probable.
  \block{endif}
  With equal shares, the two estimates always agree.
