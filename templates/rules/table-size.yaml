title: The size of a probability table
level: 1
stories:
  - {setting: A weather model, names: [temperature band, wind strength, cloud type]}
  - {setting: A model of customers, names: [age band, region, plan]}
  - {setting: A model of a machine, names: [load level, operating mode, error code]}
params:
  sizes: draws(3, between(2, 10))
model:
  A: categorical(range(sizes[0]))
  B: categorical(range(sizes[1]), shares(range(A + 1, A + 1 + sizes[1])))
  C: categorical(range(sizes[2]), shares(range(A + B + 1, A + B + 1 + sizes[2])))
steps:
  cells: prod(sizes)
  free: cells - 1
require:
  - cells <= 200
question: |
  \var{setting} has three variables: \var{names[0]} with \var{sizes[0]} values, \var{names[1]} with \var{sizes[1]}, and
  \var{names[2]} with \var{sizes[2]}. Any combination can occur, and nothing is assumed about independence.
parts:
  - prompt: How many probabilities can be chosen freely in the table of their joint distribution?
    ask: free_parameters()
    answer: free
    decimals: 0
    mistakes:
      - value: cells
        why: That is the number of cells. They add up to 1, so the last is fixed by the others.
      - value: sum(sizes) - 3
        why: That would do only if the variables were independent.
      - value: prod(size - 1 for size in sizes)
        why: There is one constraint on the whole table, not one on each variable.
solution: |
  The table has a cell for each combination of values: $\var{cells | work}$. The cells add up to 1, which fixes one of them:
  $$\var{free | work}$$
  Each extra variable multiplies the table's size, which is why large models need independence assumptions.
