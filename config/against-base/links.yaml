# Each fair link predictor after its own base model, with default settings.
name: links-against-base
datasets: [polblogs]
tasks: [link]
permutations: 0
methods:
  [
    constant, random,
    node2vec, fairwalk, crosswalk, fairot+node2vec, fairdrop+node2vec, node2vec+flip-greedy,
    gcn, fairdrop+gcn,
    uge-base, uge-w, uge-r, uge,
    maxent, cne, debayes,
    fipr-base, fipr, fipr-opportunity,
    cfc-base, cfc,
    flip-base, flip,
    dkge-base, dkge,
    fairadj-base, fairadj,
    glove, monet,
    line, inform-graph+line, inform-model, line+inform-result,
  ]
variants:
  uge-base: {base: uge, params: {variant: R, penalty: 0}}
  uge-w: {base: uge, params: {variant: W}}
  uge-r: {base: uge, params: {variant: R}}
  fipr-base: {base: fipr, params: {gamma: 0}}
  fipr-opportunity: {base: fipr, params: {criterion: opportunity}}
  cfc-base: {base: cfc, params: {gamma: 0}}
  flip-base: {base: flip, params: {alpha: 0}}
  dkge-base: {base: dkge, params: {weight: 0}}
  fairadj-base: {base: fairadj, params: {fair_steps: 0}}
