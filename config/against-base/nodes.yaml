# Each fair node classifier after its own base model, with default settings.
name: nodes-against-base
datasets: [german]
tasks: [node]
seeds: [0, 1, 2, 3, 4]
permutations: 0
# Trained on German's unequal classes, all of these predict nearly one class: hence `balanced`.
methods:
  [
    constant, random,
    fairgnn-base, fairgnn, fairgnn-balanced-base, fairgnn-balanced,
    nifty-base, nifty, nifty-balanced-base, nifty-balanced,
  ]
variants:
  fairgnn-base: {base: fairgnn, params: {alpha: 0, beta: 0}}
  nifty-base: {base: gcn, params: {use_attribute: true}}
  fairgnn-balanced-base: {base: fairgnn-base, params: {balanced: true}}
  fairgnn-balanced: {base: fairgnn, params: {balanced: true}}
  nifty-balanced-base: {base: nifty-base, params: {balanced: true}}
  nifty-balanced: {base: nifty, params: {balanced: true}}
