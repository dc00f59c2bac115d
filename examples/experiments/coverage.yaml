# yaml-language-server: $schema=../../dist/experiment.schema.json
title: The hard instance of the coverage reward
problem:
  hardInstance: { reward: coverage, means: [0.5, 0, 0], armCount: 20, gap: 0.1 }
policies: [bcUcb, cucb, klUcb, thompson]
horizon: 1000000
runs: 20
seed: 1
