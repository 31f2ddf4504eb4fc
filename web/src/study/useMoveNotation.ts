// The moves of a tree in the landing notation, which the server computes.
import { useEffect, useState } from "preact/hooks";
import { post } from "../api/client";
import type { View } from "../api/types";
import { moveLabel, usesLandingNotation } from "../table/boardState";
import type { Study } from "./study";
import type { Node } from "./tree";

const notations = new WeakMap<Node, string>();

/** The last node of each line whose notation has not been fetched. */
function endsWithoutNotation(root: Node): Node[] {
  return root.subtree.filter((node) => node.parent && node.children.length === 0 && !notations.has(node));
}

/** Returns a function that names a node's move. It gives the pit's label until the notation has been fetched. */
export function useMoveNotation(study: Study, view: View): (node: Node) => string {
  const [, redraw] = useState({});
  const wanted = usesLandingNotation(view);
  useEffect(() => {
    const abort = new AbortController();
    const ask = async () => {
      for (const end of wanted ? endsWithoutNotation(study.root) : []) {
        const { notation = [] } = await post("view", study.positionRequest(end), abort.signal);
        for (const [index, node] of end.path.entries()) notations.set(node, notation[index] ?? "");
        redraw({});
      }
    };
    ask().catch(() => {}); // an illegal move is reported when it is reached
    return () => abort.abort();
  }, [study, study.notes.edits.value, study.node.value, wanted]);
  return (node) => (wanted && notations.get(node)) || moveLabel(view, node.move);
}
