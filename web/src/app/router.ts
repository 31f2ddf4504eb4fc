import { signal } from "@preact/signals";
import { notice } from "./notices";

export const path = signal(location.pathname);

function arrive() {
  path.value = location.pathname;
  notice.value = "";
}

addEventListener("popstate", arrive);

export function navigate(to: string, how: "push" | "replace" = "push") {
  history[how === "push" && to !== location.pathname ? "pushState" : "replaceState"](null, "", to);
  arrive();
}
