title: Standard error from a known distribution
level: 2
stories:
  - {device: A fair die has faces, go: roll, goes: rolls, sides: 'one_of(4, 6, 6, 8)', faces: 'range(1, sides + 1)'}
  - {device: A spinner has equally likely sectors, go: spin, goes: spins, sides: 'between(3, 6)'}
  - {device: 'A ticket is drawn at random from a hat, then put back. The only tickets in the hat are', go: draw, goes: draws, sides: 'between(3, 6)'}
params:
  sides: 6
  faces: sorted(distinct(sides, range(1, 10)))
  n: one_of(10, 12, 16, 20, 25, 30, 36, 40, 50, 60, 64, 80, 100, 200)
model:
  X: empirical(faces)
  Average: mean_of(X, n)
steps:
  size: len(faces)
  centre: sum(faces) / size
  mean_square: sum(x**2 for x in faces) / size
  sigma: sqrt(mean_square - centre**2)
  error: sigma / sqrt(n)
symbols: {mean_square: 'E[X^2]', centre: 'E[X]'}
question: |
  \var{device} marked \var{faces | words}. You record the number from each of \var{n} independent \var{goes}.
parts:
  - prompt: Find the standard deviation of the number from one \var{go}.
    ask: sd(X)
    answer: sigma
    decimals: 3
    mistakes:
      - value: sigma**2
        why: That is the variance. The standard deviation is its square root.
      - value: sigma * sqrt(size / (size - 1))
        why: The divisor one less than the count is for a sample. Here the whole distribution is known.
  - prompt: Find the standard error of the average of the \var{n} \var{goes}.
    ask: sd(Average)
    answer: error
    decimals: 3
    mistakes:
      - value: sigma / n
        why: Averaging divides the variance by $n$, so it divides the standard deviation by $\sqrt{n}$, not by $n$.
      - value: sigma**2 / sqrt(n)
        why: That puts the variance in place of the standard deviation.
      - value: sigma * sqrt(n)
        why: That is the standard deviation of the total, not of the average.
solution: |
  Find the standard deviation $\sigma$ of one \var{go}, $X$, from its distribution; averaging $n$ of them then divides it by $\sqrt{n}$.
  $$E[X] = \var{centre | work}$$
  $$E[X^2] = \var{mean_square | work}$$
  $$\sigma = \var{sigma | rule}$$
  $$\mathrm{SE} = \var{error | rule}$$
  An average of \var{n} \var{goes} typically misses the true mean by \var{error}.
