# Clustering, influence, the shilling attack and regression on real graphs: see docs/tasks.md.
name: tasks
datasets: [rice, rice-spread, rice-clusters, twitter, liked-films, monet-films, nba]
seeds: [0, 1, 2]
methods: [walk-deep, walk-fair, walk-cross, random, degree]
tasks: [influence]
permutations: 5

dataset_variants:
  rice-spread: {base: rice}
  rice-clusters: {base: rice}
  liked-films: {base: movielens-100k, params: {liked: true}}
  monet-films: {base: movielens-100k, params: {liked: true}}

per_dataset:
  rice:
    methods: [walk-deep, walk-fair, walk-cross-4, random, degree]
  rice-spread:
    methods: [walk-deep, walk-cross-4]
    first_medoids: spread
  rice-clusters:
    tasks: [cluster]
    methods: [spectral, walk-deep, walk-fair, walk-cross]
    clusters: 9
  liked-films:
    tasks: [shilling]
    methods: [short-glove, short-monet, item-monet, random]
  monet-films:
    tasks: [shilling]
    methods: [item-glove, item-monet-standardised, item-monet]
    attackers: 0.126  # The authors' 119: 5% of the users and films together.
  nba:
    tasks: [regression]
    methods: [features, features+leace, sage, walk-deep, degree]

variants:
  walk-deep: {base: deepwalk, params: &crosswalk {dim: 32, walks_per_node: 80, walk_length: 40}}
  walk-fair: {base: fairwalk, params: *crosswalk}
  walk-cross: {base: crosswalk, params: *crosswalk}
  walk-cross-4: {base: crosswalk, params: {<<: *crosswalk, exponent: 4}}
  short-glove: {base: glove, params: &short {dim: 128, walks_per_node: 100, walk_length: 6, window: 5}}
  short-monet: {base: monet, params: *short}
  item-glove: {base: glove, params: &items {<<: *short, epochs: 20, items_only: true}}
  item-monet-standardised: {base: monet, params: *items}
  item-monet: {base: monet, params: {<<: *items, standardise: false}}
