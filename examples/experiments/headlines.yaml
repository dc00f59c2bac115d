# yaml-language-server: $schema=../../dist/experiment.schema.json
title: Two of six headlines, from made-up click counts
problem:
  arms: headlines.csv
  actions: { type: topK, size: 2 }
policies: [thompson, klUcb]
horizon: 50000
runs: 20
