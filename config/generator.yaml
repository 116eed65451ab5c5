# The methods against two of the generator's dials.
name: generator
datasets: [links, labels]
dataset_variants:
  links: {base: generator, params: {nodes: 1000, degree: 16}}
  labels: {base: generator, params: {nodes: 2000, feature_leakage: 0.9}}
vary:
  links: {homophily: [-0.8, 0, 0.8]}
  labels: {label_correlation: [0, 0.6]}
per_dataset:
  links:
    tasks: [link]
    methods: [node2vec-32, fairwalk-32, fairot+node2vec-32, node2vec-32+leace]
  labels:
    tasks: [node]
    methods: [features, gcn, gcn+leace]
variants:
  node2vec-32: {base: node2vec, params: {dim: 32}}
  fairwalk-32: {base: fairwalk, params: {dim: 32}}
seeds: [0, 1, 2]
samplers: [uniform]
permutations: 0
