// The transport to a Sower that runs in this browser, in a worker.
import { signal } from "@preact/signals";
import { errorOfCode, showError } from "../app/notices";
import { Channel, type Transport } from "./channel";

/** Why games are not being saved, if the browser's storage is unavailable. */
export const storageError = signal("");

export class Engine {
  private running: Promise<Channel> | undefined;

  /** With no database, the worker only searches. */
  constructor(
    private readonly script: string,
    private readonly setup: { version: string; database: string },
  ) {}

  /** Resolves once the worker takes calls. After a failure, the next call starts another. */
  start(): Promise<Channel> {
    this.running ??= new Promise((resolve, reject) => {
      const worker = new Worker(this.script);
      const channel = new Channel((message) => worker.postMessage(message));
      const fail = (cause: string) => {
        worker.terminate();
        this.running = undefined;
        channel.close();
        reject(new Error(cause));
      };
      worker.onerror = ({ message }) => fail(message ?? "worker.js");
      worker.onmessage = ({ data }) => {
        if (data.failed) return fail(data.failed);
        if (data.warning) {
          errorOfCode(data.warning, { path: data.path }).then(showError, showError);
          return;
        }
        if (!data.ready) return channel.receive(data);
        storageError.value = data.unsaved;
        resolve(channel);
      };
      worker.postMessage({ ...this.setup, languages: navigator.languages.join() });
    });
    return this.running;
  }

  readonly send: Transport = async (call, abort) => (await this.start()).send(call, abort);
}
