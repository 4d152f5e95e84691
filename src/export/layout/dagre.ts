// The part of dagre that cmap uses. Its own declarations import without extensions, which NodeNext cannot follow.
import * as untyped from "@dagrejs/dagre";
import type { Size } from "./model.js";

interface LayoutGraph {
  setGraph(frame: Size & { rankdir: "TB" | "LR"; nodesep: number; edgesep: number; ranksep: number }): void;
  setNode(key: string, place: Size & { x: number; y: number }): void;
  setEdge(from: string, to: string, way: { points: { x: number; y: number }[] }): void;
}

interface Dagre {
  Graph: new () => LayoutGraph;
  /** Writes its results into the frame, the places (as middles) and the ways. */
  layout: (graph: LayoutGraph) => void;
}

export const { Graph, layout } = untyped as unknown as Dagre;
