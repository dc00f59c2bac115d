# yaml-language-server: $schema=../../dist/experiment.schema.json
title: Ten Bernoulli arms
problem:
  arms: [0.1, 0.05, 0.05, 0.05, 0.02, 0.02, 0.02, 0.01, 0.01, 0.01]
policies: [thompson, imed, klUcb, moss]
horizon: 100000
runs: 100
seed: 1
