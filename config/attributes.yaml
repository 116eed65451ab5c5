# Hidden, continuous and combined attributes, on real graphs.
name: attributes
datasets: [hidden, imputed, one-group, age, combined]
dataset_variants:
  hidden: {base: polblogs}
  imputed: {base: polblogs}
  one-group: {base: polblogs}
  age: {base: nba}
  combined: {base: movielens-100k}
vary:
  hidden: {hidden_share: [0, 0.5, 0.9]}
  imputed: {hidden_share: [0, 0.9]}
protect:
  age: AGE
  combined: [gender, occupation, age]
per_dataset:
  imputed: {impute: true}
  one-group:
    methods: [node2vec-32, node2vec-32+leace]
    hidden_share: 0.9
    hidden_groups: [conservative]
  age: {tasks: [node], methods: [features, features+leace]}
  combined: {methods: [svd, svd+leace], intersections: [[gender, occupation]]}
methods: [node2vec-32, fairwalk-32, node2vec-32+leace]
variants:
  node2vec-32: {base: node2vec, params: {dim: 32}}
  fairwalk-32: {base: fairwalk, params: {dim: 32}}
tasks: [link]
seeds: [0, 1, 2]
samplers: [uniform]
permutations: 0
