// A host's visitors search in their own browser, so that they cannot slow each other's moves.
import { catalogue } from "../app/catalogue";
import type { Transport } from "./channel";
import { get } from "./client";
import { Engine } from "./engine";
import { overSocket } from "./server";

let engine: Engine | undefined;
let engineFailed = false;

/** The engine in this browser, once it is ready. Without one, the host runs the searches. */
export async function localEngine(): Promise<Engine | undefined> {
  if (catalogue.peek().role !== "visitor" || engineFailed) return undefined;
  if (!engine) {
    const { worker } = await get("engine");
    if (worker) engine ??= new Engine(worker, { version: "", database: "" });
  }
  await engine?.start().catch(() => (engineFailed = true));
  return engineFailed ? undefined : engine;
}

export const localOrServerEngine: Transport = async (call, abort) => {
  const needsLibrary = /^\/api\/(games\/|mistakes)/.test(call.url) || "game" in JSON.parse(String(call.body));
  return ((needsLibrary ? undefined : await localEngine())?.send ?? overSocket)(call, abort);
};
