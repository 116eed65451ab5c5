# The survey's 15 methods, each with its own base model, and the controls: see docs/results.md.
name: comparison
datasets: [polblogs, nba, german, cora, dblp, lastfm]
seeds: [0, 1, 2, 3, 4]
base_models: true
permutations: 0
methods:
  [
    fairot+node2vec, fairdrop+node2vec, fairwalk, crosswalk, debayes, fipr, uge, cfc, flip, dkge,
    fairadj, monet, inform-model, fairgnn, nifty,
    node2vec+leace, node2vec+rerank,
    constant, random, degree, features, adamic-adar,
  ]
