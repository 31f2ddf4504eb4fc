// The moves of a tree in the landing notation, which only the rules can tell.
import { useEffect, useState } from "preact/hooks";
import { post } from "../api/client";
import type { View } from "../api/types";
import { labelIn, usesLandings } from "../table/scene";
import type { Study } from "./study";
import type { Node } from "./tree";

const written = new WeakMap<Node, string>();

/** The end of each line that has a move not yet written. */
function unwrittenEnds(root: Node): Node[] {
  return root.subtree.filter((node) => node.parent && node.children.length === 0 && !written.has(node));
}

/** Returns what to call a node's move: its pit's label, until the server has said more. */
export function useWritten(study: Study, view: View): (node: Node) => string {
  const [, redraw] = useState({});
  const wanted = usesLandings(view);
  useEffect(() => {
    const abort = new AbortController();
    const ask = async () => {
      for (const end of wanted ? unwrittenEnds(study.root) : []) {
        const { notation = [] } = await post<View>("view", study.question(end), abort.signal);
        for (const [index, node] of end.path.entries()) written.set(node, notation[index] ?? "");
        redraw({});
      }
    };
    ask().catch(() => {}); // a line at fault is reported when it is stepped on
    return () => abort.abort();
  }, [study, study.notes.edits.value, study.node.value, wanted]);
  return (node) => (wanted && written.get(node)) || labelIn(view, node.move);
}
