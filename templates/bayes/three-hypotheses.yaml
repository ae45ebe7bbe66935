title: Which of three sources it came from
level: 2
stories:
  - {setting: A factory's bolts come from three machines, unit: bolt, units: bolts, sources: [Machine 1, Machine 2, Machine 3], event: is defective, state: defective, link: came from, column: Defective, other: Sound}
  - {setting: A shop's parcels go by three couriers, unit: parcel, units: parcels, sources: [Courier X, Courier Y, Courier Z], event: is late, state: late, link: went by, column: Late, other: On time}
  - {setting: A website's requests are shared among three servers, unit: request, units: requests, sources: [Server 1, Server 2, Server 3], event: is slow, state: slow, link: was handled by, column: Slow, other: Fast}
params:
  priors: '[0.1 + share for share in split(0.7, 3, 0.05)]'
  rates: distinct(3, [0.02, 0.03, 0.04, 0.05, 0.06, 0.08, 0.10, 0.12, 0.15])
  asked: between(0, 2)
model:
  Source: categorical(sources, priors)
  Event: bernoulli(rates[position(sources, Source)])
steps:
  evidence: sum(prior * rate for prior, rate in zip(priors, rates))
  posterior: priors[asked] * rates[asked] / evidence
question: |
  \var{setting}.

  | | Share of all \var{units} | Share of its \var{units} that are \var{state} |
  |:--|--:|--:|
  \block{for source, prior, rate in zip(sources, priors, rates)}
  | \var{source} | \var{prior | pct} | \var{rate | pct} |
  \block{endfor}
parts:
  - prompt: A \var{unit} picked at random \var{event}. What is the probability that it \var{link} \var{sources[asked]}?
    ask: P(Source == sources[asked], given=Event)
    answer: posterior
    decimals: 3
    mistakes:
      - value: rates[asked] / sum(rates)
        why: That compares the three rates as if the sources had equal shares. Weight each by its share.
      - value: priors[asked] * rates[asked]
        why: That is the chance of both, among all \var{units}. Divide by the overall chance that a \var{unit} \var{event}.
      - value: priors[asked]
        why: That is the chance before you learn that the \var{unit} \var{event}.
      - value: rates[asked]
        why: That is the chance that a \var{unit} from this source \var{event}. The question asks the reverse.
solution: |
  Each source contributes its share times its rate; the answer is one contribution over all three.
  Write $E$ for "\var{column}".
  $$P(E) = \var{evidence | work}$$
  $$P(\text{\var{sources[asked]}} \mid E) = \var{posterior | work}$$
  In whole numbers, out of \var{population()} \var{units}:
  \var{count_table(Source, Event, labels=[sources, [column, other]])}
  Of the \var{frequency(Event)} in the first column, \var{sources[asked]} accounts for
  \var{frequency(Event and Source == sources[asked])}. The evidence moves its chance from
  \var{priors[asked] | pct} to \var{posterior | pct}.
