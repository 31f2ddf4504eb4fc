// A host's visitors search in their own browser, so that they cannot slow each other's moves.
import { catalogue } from "../app/catalogue";
import type { Transport } from "./channel";
import { get } from "./client";
import { Engine } from "./engine";
import { overSocket } from "./server";

let engine: Engine | undefined;
let unable = false;

/** The engine in this browser, once it is ready. Without one, the host searches as best it can. */
export async function ownEngine(): Promise<Engine | undefined> {
  if (catalogue.peek().role !== "visitor" || unable) return undefined;
  if (!engine) {
    const { worker } = await get<{ worker: string }>("engine");
    if (worker) engine ??= new Engine(worker, { version: "", database: "" });
  }
  await engine?.start().catch(() => (unable = true));
  return unable ? undefined : engine;
}

export const nearestEngine: Transport = async (call, abort) => {
  const needsLibrary = /^\/api\/(games\/|mistakes)/.test(call.url) || "game" in JSON.parse(String(call.body));
  return ((needsLibrary ? undefined : await ownEngine())?.send ?? overSocket)(call, abort);
};
