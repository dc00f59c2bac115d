// Checks a graph and renumbers its nodes from 0, as the oracles need them.

export type Edge = [number, number];

export interface Graph {
  nodeCount: number;
  /** No action has more edges. */
  maxSize: number;
  tails: number[];
  heads: number[];
}

export interface PathGraph extends Graph {
  /** The edges, each after all those that lead to its tail. */
  order: number[];
  source: number;
  target: number;
}

function numbering(labels: number[]): Map<number, number> {
  return new Map([...new Set(labels)].map((label, index) => [label, index]));
}

function renumber(labels: number[], nodes: Map<number, number>, offset = 0): number[] {
  return labels.map((label) => offset + (nodes.get(label) as number));
}

function ends(edges: Edge[]): [number[], number[]] {
  return [edges.map(([tail]) => tail), edges.map(([, head]) => head)];
}

export function pathGraph(edges: Edge[], from: number, to: number): PathGraph {
  if (from === to) throw new RangeError(`actions.target must differ from the source, got ${to} for both`);
  const nodes = numbering([from, to, ...edges.flat()]);
  const [tails, heads] = ends(edges).map((labels) => renumber(labels, nodes));
  const [source, target] = renumber([from, to], nodes);
  const leaving = Array.from(nodes, (): number[] => []);
  const waiting = new Int32Array(nodes.size);
  tails.forEach((tail, edge) => {
    leaving[tail].push(edge);
    waiting[heads[edge]]++;
  });

  // Kahn's algorithm, which also finds each node's longest path from the source.
  const ready = [...nodes.values()].filter((node) => waiting[node] === 0);
  const longest = new Float64Array(nodes.size).fill(-Infinity).fill(0, source, source + 1);
  const order: number[] = [];
  for (const node of ready) {
    for (const edge of leaving[node]) {
      order.push(edge);
      longest[heads[edge]] = Math.max(longest[heads[edge]], longest[node] + 1);
      if (--waiting[heads[edge]] === 0) ready.push(heads[edge]);
    }
  }
  if (order.length < edges.length) {
    const label = [...nodes.keys()][nodeOnCycle(tails, heads, waiting)];
    throw new RangeError(`actions.edges must be acyclic, but there is a cycle through node ${label}`);
  }
  if (longest[target] < 0) throw new RangeError(`actions.edges has no path from node ${from} to node ${to}`);
  return { nodeCount: nodes.size, maxSize: longest[target], tails, heads, order, source, target };
}

/** Every node still waiting has a waiting predecessor, so walking back must enter a cycle. */
function nodeOnCycle(tails: number[], heads: number[], waiting: Int32Array): number {
  const predecessors = new Int32Array(waiting.length);
  tails.forEach((tail, edge) => {
    if (waiting[tail] > 0) predecessors[heads[edge]] = tail;
  });
  let node = waiting.findIndex((count) => count > 0);
  for (let step = 0; step < waiting.length; step++) node = predecessors[node];
  return node;
}

export function treeGraph(edges: Edge[]): Graph {
  const nodes = numbering(edges.flat());
  const [tails, heads] = ends(edges).map((labels) => renumber(labels, nodes));
  const neighbours = Array.from(nodes, (): number[] => []);
  tails.forEach((tail, edge) => {
    neighbours[tail].push(heads[edge]);
    neighbours[heads[edge]].push(tail);
  });
  const reached = new Set([0]);
  for (const node of reached) for (const next of neighbours[node]) reached.add(next);
  const labels = [...nodes.keys()];
  const apart = labels.find((_, node) => !reached.has(node));
  if (apart !== undefined || nodes.size < 2) {
    const cause =
      apart === undefined ? "it has only one node" : `node ${apart} is not connected to node ${labels[0]}`;
    throw new RangeError(`actions.edges has no spanning tree: ${cause}`);
  }
  return { nodeCount: nodes.size, maxSize: nodes.size - 1, tails, heads };
}

export function bipartiteGraph(edges: Edge[]): Graph {
  const [lefts, rights] = ends(edges);
  const [leftNodes, rightNodes] = [numbering(lefts), numbering(rights)];
  return {
    nodeCount: leftNodes.size + rightNodes.size,
    maxSize: Math.min(leftNodes.size, rightNodes.size),
    tails: renumber(lefts, leftNodes),
    heads: renumber(rights, rightNodes, leftNodes.size),
  };
}
