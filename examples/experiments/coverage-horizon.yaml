# yaml-language-server: $schema=../../dist/experiment.schema.json
title: "Coverage on Theorem 2's instance: regret grows as the root of the horizon"
problem:
  hardInstance: { reward: coverage, size: 4, armCount: 20 }
policies: [cucb, moss]
runs: 10
sweep:
  horizon: [1000, 10000, 100000, 1000000]
