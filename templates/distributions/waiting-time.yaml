title: Exponential waits have no memory
level: 2
stories:
  - {quantity: The time until a help desk's next call, unit: minutes, passed: No call has come, ends: a call comes}
  - {quantity: The life of a sensor, unit: months, passed: One sensor has not failed, ends: it fails}
  - {quantity: The time until a server's next crash, unit: days, passed: There has been no crash, ends: the server crashes}
params:
  typical: one_of(4, 5, 8, 10, 16, 20, 25)
  limit: between(2, 20)
  waited: between(2, 12)
model:
  T: exponential(1 / typical)
steps:
  rate: 1 / typical
  longer: exp(-rate * limit)
  within: 1 - longer
require:
  - 0.1 <= longer <= 0.85 and waited != limit
question: |
  \var{quantity} is exponential, with mean \var{typical} \var{unit}. \var{passed} in the first \var{waited} \var{unit}.
parts:
  - prompt: What is the probability that \var{ends} within the next \var{limit} \var{unit}?
    ask: P(T <= waited + limit, given=T > waited)
    answer: within
    decimals: 3
    mistakes:
      - value: 1 - exp(-rate * (waited + limit))
        why: That is the chance of ending by then, as seen from the start. You already know that the first \var{waited} \var{unit} passed.
      - value: exp(-rate * waited) * within
        why: That is the chance of this window, as seen from the start. Divide by the chance of reaching it.
      - value: longer
        why: That is the chance of waiting longer.
solution: |
  An exponential wait outlasts $t$ with probability $e^{-\lambda t}$, where $\lambda = \var{rate | work}$. Dividing by the chance of
  getting this far cancels the time already passed, so only the next \var{limit} \var{unit} count.
  $$P(\text{longer still}) = \var{longer | work}$$
  $$P(\text{ends in time}) = \var{within | work}$$
  With an exponential wait, having waited does not bring the end any nearer.
