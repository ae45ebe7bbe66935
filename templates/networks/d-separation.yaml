title: Reading independence from a graph
level: 2
cases:
  - params:
      edges: '[["A", "C"], ["B", "C"], ["C", "D"], ["C", "E"]]'
    model:
      A: bernoulli(0.3)
      B: bernoulli(0.4)
      C: bernoulli(0.1 + 0.3 * A + 0.4 * B)
      D: bernoulli(0.2 + 0.5 * C)
      E: bernoulli(0.1 + 0.6 * C)
  - params:
      edges: '[["A", "B"], ["A", "C"], ["B", "D"], ["C", "D"], ["D", "E"]]'
    model:
      A: bernoulli(0.3)
      B: bernoulli(0.2 + 0.5 * A)
      C: bernoulli(0.1 + 0.6 * A)
      D: bernoulli(0.1 + 0.3 * B + 0.4 * C)
      E: bernoulli(0.2 + 0.5 * D)
  - params:
      edges: '[["A", "C"], ["A", "D"], ["B", "D"], ["B", "E"]]'
    model:
      A: bernoulli(0.3)
      B: bernoulli(0.4)
      C: bernoulli(0.2 + 0.5 * A)
      D: bernoulli(0.1 + 0.3 * A + 0.4 * B)
      E: bernoulli(0.1 + 0.6 * B)
  - params:
      edges: '[["A", "B"], ["B", "D"], ["C", "D"], ["D", "E"]]'
    model:
      A: bernoulli(0.3)
      B: bernoulli(0.2 + 0.5 * A)
      C: bernoulli(0.4)
      D: bernoulli(0.1 + 0.3 * B + 0.4 * C)
      E: bernoulli(0.1 + 0.6 * D)
params:
  nodes: '["A", "B", "C", "D", "E"]'
  pair: one_of([[x, y] for x in nodes for y in nodes[position(nodes, x) + 1:] if [x, y] not in edges])
  known: sorted(distinct(one_of(0, 1, 1, 2, 2), [node for node in nodes if node not in pair]))
steps:
  routes: paths(edges, pair[0], pair[1])
  colliders: '[[p[i] for i in range(1, len(p) - 1) if [p[i - 1], p[i]] in edges and [p[i + 1], p[i]] in edges] for p in routes]'
  shut_colliders: '[[c for c in here if not any(d in known for d in concat([c], descendants(edges, c)))] for here in colliders]'
  shut_links: '[[v for v in p[1:-1] if v in known and v not in here] for p, here in zip(routes, colliders)]'
  open_routes: '[[p, here] for p, here, a, b in zip(routes, colliders, shut_colliders, shut_links) if len(a) + len(b) == 0]'
  separated: len(open_routes) == 0
question: |
  This is the graph of a Bayesian network.
  \block{if known}
  The value of each shaded variable is known.
  \block{else}
  No variable's value is known.
  \block{endif}
  The two variables in question have bold outlines.
  \var{network(given=known, mark=pair)}
parts:
  - prompt: Does the graph alone guarantee that $\var{pair | words}$ are independent\block{if known}, given $\var{known | words}$\block{endif}?
    ask: d_separated(pair[0], pair[1], given=known)
    answer: separated
    mistakes:
      - value: not separated
        why: |
          \block{if separated}
          A path joins them, but a path carries information only if no variable on it blocks it.
          \block{elif open_routes[0][1]}
          One open path is enough, and \var{open_routes[0][0] | join(" – ")} is open. Knowing its collider \var{open_routes[0][1][0]}, or a variable below that, opens it instead of blocking it.
          \block{else}
          One open path is enough, and \var{open_routes[0][0] | join(" – ")} is open. No variable along it is known, and its arrows never meet head to head.
          \block{endif}
solution: |
  A path is blocked by a known variable that it passes through, unless both arrows point into that variable. Such a
  collider works the other way: it blocks the path unless it, or a variable below it, is known.

  \block{for route, here, shut, links in zip(routes, colliders, shut_colliders, shut_links)}
  \block{if links}
  - \var{route | join(" – ")} is blocked at \var{links[0]}, which is known and is not a collider on it.
  \block{elif shut}
  - \var{route | join(" – ")} is blocked at the collider \var{shut[0]}: neither it nor anything below it is known.
  \block{elif here}
  - \var{route | join(" – ")} is open: the collider \var{here[0]} \var{"is known" if here[0] in known else "has a known variable below it"}, and nothing else blocks it.
  \block{else}
  - \var{route | join(" – ")} is open: it has no collider and no known variable.
  \block{endif}
  \block{endfor}

  \block{if separated}
  Every path is blocked, so they are independent whatever the numbers.
  \block{else}
  A path is open, so the graph does not guarantee independence.
  \block{endif}
