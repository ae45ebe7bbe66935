title: Two tests in a row
level: 3
stories:
  - {units: patients, unit: patient, trait: have a certain virus, single: has the virus, first: A swab, second: a blood test}
  - {units: turbine blades, unit: blade, trait: are cracked, single: is cracked, first: A dye test, second: an X-ray}
  - {units: logins, unit: login, trait: are break-in attempts, single: is a break-in attempt, first: A location check, second: a device check}
params:
  prevalence: one_of(0.01, 0.02, 0.04, 0.05, 0.10)
  hit_1: between(0.80, 0.95, 0.05)
  alarm_1: one_of(0.04, 0.05, 0.10, 0.15, 0.20)
  hit_2: between(0.70, 0.95, 0.05)
  alarm_2: one_of(0.02, 0.05, 0.10, 0.20)
  flagged_again: one_of(True, True, False)
model:
  Has: bernoulli(prevalence)
  First: bernoulli(hit_1 if Has else alarm_1)
  Second: bernoulli(hit_2 if Has else alarm_2)
steps:
  with_trait: prevalence * hit_1 * (hit_2 if flagged_again else 1 - hit_2)
  without: (1 - prevalence) * alarm_1 * (alarm_2 if flagged_again else 1 - alarm_2)
  posterior: with_trait / (with_trait + without)
  after_first: prevalence * hit_1 / (prevalence * hit_1 + (1 - prevalence) * alarm_1)
  second_with: hit_2 if flagged_again else 1 - hit_2
  second_without: alarm_2 if flagged_again else 1 - alarm_2
checks:
  after_first: P(Has, given=First)
question: |
  Of all \var{units}, \var{prevalence | pct} \var{trait}. \var{first} flags \var{hit_1 | pct} of those and
  \var{alarm_1 | pct} of the rest. For \var{second}, these rates are \var{hit_2 | pct} and
  \var{alarm_2 | pct}. Given whether a \var{unit} \var{single}, the two results are independent.
parts:
  - prompt: |
      A \var{unit} picked at random gets these two checks in turn, and is flagged by \var{"both" if flagged_again else "the first but not by the second"}.
      What is the probability that this \var{unit} \var{single}?
    ask: P(Has, given=First and Second == flagged_again)
    answer: posterior
    decimals: 3
    mistakes:
      - value: prevalence * second_with / (prevalence * second_with + (1 - prevalence) * second_without)
        why: That updates the original rate with the second result alone. The first result has already changed it.
      - value: after_first
        why: That is the chance after the first result. The second is evidence too.
      - value: hit_1 * second_with
        why: That is the chance of these two results if the \var{unit} \var{single}. The question asks the reverse.
      - value: hit_1 * second_with / (hit_1 * second_with + alarm_1 * second_without)
        why: That weighs the two results but ignores how few \var{units} \var{trait}.
      - value: prevalence
        why: That is the base rate, the chance before either result.
solution: |
  Within each group the results are independent, so their chances multiply. Write $H$ for "\var{single}"
  and $R$ for the two results.
  $$P(H, R) = \var{with_trait | work}$$
  $$P(\text{not } H, R) = \var{without | work}$$
  $$P(H \mid R) = \var{posterior | work}$$
  Out of \var{population()} \var{units}, \var{frequency(First and Second == flagged_again)} get these two results,
  and $H$ is true of \var{frequency(Has and First and Second == flagged_again)} of them. The chance goes from
  \var{prevalence | pct} to \var{after_first | pct} with the first result, then to \var{posterior | pct}:
  each posterior is the next prior.
