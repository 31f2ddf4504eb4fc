// The transport to a Sower that runs in this browser, in a worker.
import { signal } from "@preact/signals";
import { errorOfCode, showError } from "../app/notices";
import { asSentence } from "../app/texts";
import { Channel, type Transport } from "./channel";
import { ServerBusy } from "./client";

/** Why games are not being saved, if the browser's storage is unavailable. */
export const storageError = signal("");

/**
 * Once WebKit has lost its connection to IndexedDB, it refuses a new one to the page and to every worker that the page
 * starts. A new frame gets its own, and so does its worker, which lives for as long as the frame.
 */
function workerInNewFrame(script: string) {
  const frame = document.head.appendChild(document.createElement("iframe"));
  const { Worker } = frame.contentWindow as Window & typeof globalThis;
  return { worker: new Worker(script), frame };
}

export class Engine {
  private running: Promise<Channel> | undefined;

  /** Whether the browser has closed the database under an earlier worker. */
  private reopening = false;

  /** With no database, the worker only searches. */
  constructor(
    private readonly script: string,
    private readonly setup: { version: string; database: string },
  ) {}

  /** Resolves once the worker takes calls. After a failure, the next call starts another. */
  start(): Promise<Channel> {
    this.running ??= new Promise((resolve, reject) => {
      const { worker, frame } = this.reopening
        ? workerInNewFrame(this.script)
        : { worker: new Worker(this.script), frame: undefined };
      const channel = new Channel((message) => worker.postMessage(message));
      const stop = (reason: Error) => {
        [worker.onmessage, worker.onerror, this.running] = [null, null, undefined];
        worker.terminate();
        frame?.remove();
        channel.close(reason);
        reject(reason);
      };
      worker.onerror = ({ message }) => stop(new Error(message ?? "worker.js"));
      worker.onmessage = ({ data }) => {
        if (data.failed) return stop(new Error(data.failed));
        if (data.restart) {
          this.reopening = true;
          // As when a server restarts, the open calls are sent again, and a change that was saved is not made twice.
          return stop(new ServerBusy());
        }
        if (data.warning) {
          errorOfCode(data.warning, { path: data.path }).then(showError, showError);
          return;
        }
        if (!data.ready) return channel.receive(data);
        // The person has a library, so an empty one in memory must not stand in for it.
        if (this.reopening && data.unsaved) return stop(new Error(asSentence(data.unsaved)));
        storageError.value = data.unsaved;
        resolve(channel);
      };
      worker.postMessage({ ...this.setup, languages: navigator.languages.join() });
    });
    return this.running;
  }

  readonly send: Transport = (call, abort) => {
    const attempt = async () => (await this.start()).send(call, abort);
    // The client would repeat the call too, but only after a pause, and never an upload.
    return attempt().catch((error) => (error instanceof ServerBusy ? attempt() : Promise.reject(error)));
  };
}
