# The papers' figures, under their own protocols and under ours: see docs/reproduction.md.
# resources/published/ names the dataset and the method that each figure is compared with.
name: published
published: true
permutations: 0
samplers: [uniform]
seeds: [0, 1]

datasets:
  [
    polblogs-fipr, polblogs-monet, polblogs,
    ppi-inform, ppi-ranks, ppi-node2vec, ppi,
    cora-90-10, cora-links, cora-20-labels, cora,
    facebook-node2vec, facebook-e, facebook-spectra, lastfm-spectra,
    rice-links-crosswalk, rice-nodes-crosswalk, rice,
    german-nifty, german,
    g1, g2,
  ]

dataset_variants:
  polblogs-fipr: {base: polblogs, params: {largest_component: true}}
  polblogs-monet: {base: polblogs, params: {largest_component: true}}
  ppi-inform: {base: ppi, params: {self_loops: true}}
  ppi-ranks: {base: ppi}
  ppi-node2vec: {base: ppi}
  cora-90-10: {base: cora}
  cora-links: {base: cora}
  cora-20-labels: {base: cora}
  facebook-node2vec: {base: facebook-e}
  facebook-spectra: {base: facebook-e}
  lastfm-spectra: {base: lastfm}
  rice-links-crosswalk: {base: rice, params: {largest_component: true}}
  rice-nodes-crosswalk: {base: rice, params: {largest_component: true}}
  german-nifty: {base: german}

per_dataset:
  # The papers' protocols.
  polblogs-fipr:
    tasks: [link]
    seeds: [0, 1, 2]
    methods: [maxent, cne, debayes, fipr-cne, fipr-cne-opportunity, fipr, fipr-opportunity]
    edge_split: [0.8, 0, 0, 0.2]
    keep_connected: depth-first-tree
    threshold: 0.5
  polblogs-monet:
    tasks: [cluster]  # It holds no edge out.
    methods: [paper-glove, paper-monet]
  ppi-inform:
    tasks: [rank]
    seeds: [0]  # Nothing is random.
    methods:
      [
        paper-graph-jaccard, paper-model-jaccard, paper-result-jaccard,
        paper-graph-cosine, paper-model-cosine, paper-result-cosine,
      ]
    reference_tolerance: 0.001
  cora-90-10:
    tasks: [link]
    seeds: [0, 1, 2]
    methods: [paper-vgae, paper-fairadj-5, paper-fairadj, poincare]
    edge_split: [0.9, 0, 0, 0.1]  # poincare sets its own 5% aside, to know when to stop.
    threshold: 0.5
  facebook-node2vec: &node2vec
    tasks: [link]
    seeds: [0]  # Thousands of test edges leave little noise.
    methods: [node2vec]
    edge_split: [0.5, 0.25, 0, 0.25]  # The hidden half is the classifier's data set.
    keep_connected: random-tree
    threshold: 0.5
  ppi-node2vec:
    <<: *node2vec
    methods: [deepwalk, node2vec-p4]
  rice-links-crosswalk:
    tasks: [link]
    methods: [paper-deepwalk, paper-fairwalk, paper-crosswalk]
    edge_split: [0.9, 0, 0, 0.1]
    samplers: [matched]
    classifier_sampler: matched
    link_scorer: squared-difference
    threshold: 0.5
  rice-nodes-crosswalk:
    tasks: [node]
    methods: [paper-deepwalk, paper-fairwalk, paper-crosswalk-1]
    label_split: [0.5, 0.05, 0.45]  # The validation labels go unused.
    node_classifier: propagation
  german-nifty:
    tasks: [node]
    seeds: [0, 1, 2]
    methods: [paper-gcn-german, paper-nifty]
    labels_per_class: 50
    epoch_labels: validation
  cora-20-labels:
    tasks: [node]
    seeds: [0, 1, 2, 3, 4]
    methods: [paper-gcn, paper-gat, paper-appnp, paper-sgc]
    label_split: [0.445, 0.185, 0.37]  # 500 nodes for validation and 1,000 for the test.
    labels_per_class: 20
    epoch_labels: validation
  facebook-spectra: &spectra
    tasks: [cluster]
    seeds: [0]
    methods: [svd, hope-0.01, hope, eigenmaps]
  lastfm-spectra: *spectra

  # The default protocol.
  polblogs:
    tasks: [link]
    methods:
      [maxent, cne, debayes, fipr-cne, fipr-cne-opportunity, fipr, fipr-opportunity, glove, monet]
  ppi-ranks:
    tasks: [rank]
    seeds: [0]
    methods:
      [graph-jaccard, model-jaccard, result-jaccard, graph-cosine, model-cosine, result-cosine]
  cora-links: {tasks: [link], methods: [vgae, fairadj-5, fairadj, poincare]}
  facebook-e: {tasks: [link], seeds: [0], methods: [node2vec, fairwalk]}
  ppi: {tasks: [link], seeds: [0], methods: [deepwalk, node2vec-p4]}
  rice: {methods: [deepwalk, fairwalk, crosswalk]}
  german: {tasks: [node], methods: [gcn-with-gender, nifty]}
  cora: {tasks: [node], methods: [gcn, gat, appnp, sgc]}
  g1: &tiny
    tasks: [link]
    seeds: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]
    methods: [node2vec, fairwalk]
  g2: *tiny

variants:
  fipr-opportunity: {base: fipr, params: {criterion: opportunity}}
  fipr-cne: {base: fipr, params: {model: cne}}
  fipr-cne-opportunity: {base: fipr-cne, params: {criterion: opportunity}}

  paper-glove: {base: glove, params: {walks_per_node: 80}}
  paper-monet: {base: monet, params: {walks_per_node: 80}}

  graph-jaccard: {base: inform-graph+pagerank}
  model-jaccard: {base: inform-model}
  result-jaccard: {base: pagerank+inform-result}
  graph-cosine: {base: graph-jaccard, params: {similarity: cosine}}
  model-cosine: {base: model-jaccard, params: {similarity: cosine}}
  result-cosine: {base: result-jaccard, params: {similarity: cosine}}
  # The authors stop PageRank's iteration early.
  paper-pagerank: {base: pagerank, params: {tolerance: 0.001}}
  paper-repair: {base: inform-graph, params: {tolerance: 0.001}}
  paper-graph-jaccard: {base: paper-repair+paper-pagerank}
  paper-model-jaccard: {base: inform-model, params: {penalty: normalised, tolerance: 0.001}}
  paper-result-jaccard: {base: paper-pagerank+inform-result}
  paper-graph-cosine: {base: paper-graph-jaccard, params: {similarity: cosine}}
  paper-model-cosine: {base: paper-model-jaccard, params: {similarity: cosine}}
  paper-result-cosine: {base: paper-result-jaccard, params: {similarity: cosine}}

  fairadj-5: {base: fairadj, params: {fair_steps: 5}}
  paper-fairadj: {base: fairadj, params: {scaling: all, support: all}}
  paper-fairadj-5: {base: paper-fairadj, params: {fair_steps: 5}}
  # Their VGAE is FairAdj without its fair steps: it averages, where `vgae` normalises symmetrically.
  paper-vgae: {base: paper-fairadj, params: {fair_steps: 0}}

  # The paper gives p and q for PPI's labels only.
  node2vec-p4: {base: node2vec, params: {p: 4}}

  paper-deepwalk: {base: deepwalk, params: &walks {dim: 32, walks_per_node: 80, walk_length: 40, epochs: 5}}
  paper-fairwalk: {base: fairwalk, params: *walks}
  paper-crosswalk: {base: crosswalk, params: *walks}
  paper-crosswalk-1: {base: paper-crosswalk, params: {exponent: 1}}

  gcn-with-gender: {base: gcn, params: {use_attribute: true}}
  # Their GCN is one linear layer under a linear head.
  paper-gcn-german:
    base: sgc
    params: {hops: 1, use_attribute: true, scaling: none, epochs: 1000, lr: 0.001, weight_decay: 0.00001}
  paper-nifty: {base: nifty, params: {scaling: none}}

  # As in the papers, the last layer gives the classes.
  paper-gcn: {base: gcn, params: {head: false, scaling: rows}}
  paper-gat: {base: gat, params: {head: false, scaling: rows, hidden: 8, dropout: 0.6, lr: 0.005}}
  paper-appnp: {base: appnp, params: {head: false, scaling: rows}}
  paper-sgc: {base: sgc, params: {head: false, scaling: rows, lr: 0.2, weight_decay: 0.000005, epochs: 100}}

  hope-0.01: {base: hope, params: {beta: 0.01}}
