# How the measures agree with each other, and how the conclusions move with the negative sampler.
name: measures
datasets: [polblogs]
tasks: [link]
methods:
  [
    adamic-adar, svd, svd+leace, fairdrop+svd, degree, random,
    fairwalk, crosswalk, fairot+node2vec, fairdrop+node2vec, monet, fairadj,
  ]
base_models: true
compare_measures: true
permutations: 5
