// A host's visitors search in their own browser, so that they cannot slow each other's moves.
import { catalogue } from "../app/catalogue";
import type { Call, Transport } from "./channel";
import { get } from "./client";
import { Engine } from "./engine";
import { overHttp, overSocket } from "./server";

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

/** Only the host knows which games the person is playing, on any device, and must not be advised on. */
function askHostFirst({ url, body }: Call, abort?: AbortSignal) {
  const { rules, position, moves, layout, numbering, playedOn } = JSON.parse(String(body));
  const spec = JSON.stringify({ rules, position, moves, layout, numbering, playedOn });
  return overHttp({ method: "POST", url: url.replace(/^[^?]*/, "/api/engine/check"), body: spec }, abort);
}

export const localOrServerEngine: Transport = async (call, abort) => {
  const needsLibrary =
    call.method === "GET" || /^\/api\/(games\/|mistakes)/.test(call.url) || "game" in JSON.parse(String(call.body));
  const local = needsLibrary ? undefined : await localEngine();
  if (!local) return overSocket(call, abort);
  // A game against the computer may pass through the same position, and has to go on.
  const verdict = call.url.startsWith("/api/choice") ? undefined : await askHostFirst(call, abort);
  return verdict && !verdict.ok ? verdict : local.send(call, abort);
};
