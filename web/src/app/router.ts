import { batch, signal } from "@preact/signals";
import { notice } from "./notices";

export const path = signal(location.pathname);

/** Counts the changes of address, for screens that read more of it than the path. */
export const visits = signal(0);

function arrive() {
  batch(() => {
    path.value = location.pathname;
    visits.value++;
    notice.value = "";
  });
}

addEventListener("popstate", arrive);

/** Changes the address to say more exactly what is shown already. */
export const rewriteAddress = (to: string) => history.replaceState(null, "", to);

export function navigate(to: string, how: "push" | "replace" = "push") {
  if (how === "push" && to !== location.pathname + location.search) history.pushState(null, "", to);
  else rewriteAddress(to);
  arrive();
}
