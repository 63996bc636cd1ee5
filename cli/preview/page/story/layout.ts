// Lays a graph out in rows, so that its edges run down the page wherever a cycle allows.

export interface Link {
  from: number;
  to: number;
}

export interface Point {
  x: number;
  y: number;
}

export const NODE = { width: 156, height: 42 };
const PITCH = { x: NODE.width + 16, y: NODE.height + 50 };
const MARGIN = 18;

/** The links that are left once each cycle has lost the one that closes it. */
function forwardLinks(count: number, links: Link[]): Link[] {
  const state = new Array<"open" | "done" | undefined>(count);
  const forward: Link[] = [];
  const visit = (node: number) => {
    state[node] = "open";
    for (const link of links.filter(({ from }) => from === node)) {
      if (state[link.to] === "open") continue;
      if (!state[link.to]) visit(link.to);
      forward.push(link);
    }
    state[node] = "done";
  };
  for (let node = 0; node < count; node++) if (!state[node]) visit(node);
  // A link is added after all that lie beyond it, so this is an order in which to follow them.
  return forward.reverse();
}

/** Each node as late as it can be, which keeps it near what it leads to. */
function ranksOf(count: number, forward: Link[]): number[] {
  const ranks = new Array<number>(count).fill(0);
  const rank = (node: number) => ranks[node] ?? 0;
  for (let changed = true; changed; ) {
    changed = false;
    for (const { from, to } of forward) {
      if (rank(to) > rank(from)) continue;
      ranks[to] = rank(from) + 1;
      changed = true;
    }
  }
  const latestFirst = [...ranks.keys()].sort((a, b) => rank(b) - rank(a));
  for (const node of latestFirst) {
    const next = forward.filter(({ from }) => from === node).map(({ to }) => rank(to));
    if (next.length > 0) ranks[node] = Math.min(...next) - 1;
  }
  return ranks;
}

/** Sorts each rank by where its nodes' neighbours are, which undoes most crossings. */
function untangle(ranks: number[][], neighbours: number[][]): void {
  const place = new Map<number, number>();
  const note = (rank: number[]) => rank.forEach((node, i) => place.set(node, (i + 0.5) / rank.length));
  ranks.forEach(note);
  for (let sweep = 0; sweep < 8; sweep++) {
    for (const rank of sweep % 2 === 0 ? ranks : [...ranks].reverse()) {
      const middle = (others: number[]) => others.reduce((sum, other) => sum + (place.get(other) ?? 0), 0) / others.length;
      const pull = new Map(rank.map((node) => [node, middle(neighbours[node] ?? [])]));
      rank.sort((a, b) => (pull.get(a) ?? 0) - (pull.get(b) ?? 0));
      note(rank);
    }
  }
}

export interface Layout {
  /** The middle of each node that has a link. */
  points: Map<number, Point>;
  width: number;
  height: number;
}

export function layOut(count: number, links: Link[]): Layout {
  const neighbours = Array.from({ length: count }, (): number[] => []);
  for (const { from, to } of links) {
    neighbours[from]?.push(to);
    neighbours[to]?.push(from);
  }
  const byRank: number[][] = [];
  ranksOf(count, forwardLinks(count, links)).forEach((rank, node) => {
    if (neighbours[node]?.length) (byRank[rank] ??= []).push(node);
  });
  const ranks = byRank.filter(Boolean);
  untangle(ranks, neighbours);

  const widest = Math.max(1, ...ranks.map((rank) => rank.length));
  const points = new Map<number, Point>();
  ranks.forEach((rank, row) =>
    rank.forEach((node, i) => {
      const x = MARGIN + ((i + 0.5) / rank.length) * widest * PITCH.x;
      points.set(node, { x, y: MARGIN + NODE.height / 2 + row * PITCH.y });
    }),
  );
  return { points, width: widest * PITCH.x + 2 * MARGIN, height: Math.max(0, ranks.length - 1) * PITCH.y + NODE.height + 2 * MARGIN };
}
