# Sweep each method's fairness strength, and choose a setting on validation data.
name: tradeoffs
datasets: [nba]
tasks: [link]
methods: [fairot+node2vec, constant, degree, fairadj]
samplers: [uniform]
permutations: 0
sweep:
  trials: 4
  loss: 0.05
