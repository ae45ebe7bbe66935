title: The threshold for acting, from the costs of errors
level: 2
stories:
  - {unit: payment, trait: is fraudulent, act: Blocking, act_on: block, allow: Allowing, good: a genuine payment, bad: a fraudulent one, options: [Block it, Allow it]}
  - {unit: engine part, trait: is faulty, act: Scrapping, act_on: scrap, allow: Fitting, good: a sound part, bad: a faulty one, options: [Scrap it, Fit it]}
  - {unit: crate of fruit, trait: is mouldy, act: Discarding, act_on: discard, allow: Shipping, good: a good crate, bad: a mouldy one, options: [Discard it, Ship it]}
params:
  false_alarm_cost: between(10, 60, 5)
  miss_cost: between(80, 500, 20)
  score: between(0.02, 0.21, 0.01)
model:
  p: unknown(0, 1)
  Bad: bernoulli(p)
  Acting: 0 if Bad else false_alarm_cost
  Passing: miss_cost if Bad else 0
steps:
  threshold: false_alarm_cost / (false_alarm_cost + miss_cost)
  cost_of_acting: (1 - score) * false_alarm_cost
  cost_of_passing: score * miss_cost
  acts: cost_of_acting < cost_of_passing
checks:
  cost_of_acting: at(E(Acting), p=score)
  cost_of_passing: at(E(Passing), p=score)
require:
  - abs(score - threshold) >= 0.01
question: |
  A model gives the probability that each \var{unit} \var{trait}. \var{act} \var{good} costs €\var{false_alarm_cost}.
  \var{allow} \var{bad} costs €\var{miss_cost}. Correct decisions cost nothing. Trust the model's
  probabilities, and aim for the lowest expected cost.
parts:
  - prompt: Above what probability is it better to \var{act_on} \var{unit | article}?
    ask: solve(p, E(Acting) == E(Passing))
    answer: threshold
    decimals: 3
    mistakes:
      - value: 1 - threshold
        why: The two costs are swapped. When a miss is the dearer error, the threshold is below one half.
      - value: false_alarm_cost / miss_cost
        why: That is the threshold for the odds. As a probability, divide by the sum of the costs.
      - value: 1/2
        why: One half is right only when both errors cost the same.
  - prompt: For one \var{unit}, the model gives \var{score}. Which decision is better?
    ask: at(E(Acting) < E(Passing), p=score)
    answer: acts
    choices:
      - value: True
        text: \var{options[0]}
        why: A miss is the dearer error, but at this probability it is too rare to outweigh the false alarms.
      - value: False
        text: \var{options[1]}
        why: The \var{unit} is probably fine, but a miss costs so much more that acting is cheaper on average.
solution: |
  At probability $p$, acting costs $\var{false_alarm_cost}(1 - p)$ on average and not acting costs
  $\var{miss_cost}p$. They are equal at
  $$p = \var{threshold | work}$$
  At $p = \var{score}$, which is \var{"above" if acts else "below"} that, acting costs
  $\var{cost_of_acting | work}$ euros and not acting costs $\var{cost_of_passing | work}$ euros.
  Of 100 such cases, \var{at(frequency(Bad, 100), p=score)} would be bad on average. A probability alone decides
  nothing; the costs set the threshold.
