# yaml-language-server: $schema=../../dist/experiment.schema.json
title: "Linear reward: regret grows with the action size K"
problem:
  hardInstance: { reward: linear, armCount: 64, gap: 0.2 }
policies: [combUcb1, bcUcb, klUcb]
horizon: 1000000
runs: 4
sweep:
  size: [1, 2, 4, 8]
