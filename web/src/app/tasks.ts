/** Resolves when `subscribe` calls back, or at once when `abort` fires. */
function until(subscribe: (done: () => void) => () => void, abort?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    if (abort?.aborted) return resolve();
    const done = () => {
      unsubscribe();
      abort?.removeEventListener("abort", done);
      resolve();
    };
    const unsubscribe = subscribe(done);
    abort?.addEventListener("abort", done);
  });
}

export const sleep = (milliseconds: number, abort?: AbortSignal) =>
  until((done) => {
    const timer = setTimeout(done, milliseconds);
    return () => clearTimeout(timer);
  }, abort);

/** Runs work with a signal that fires when any of the others does. */
export async function untilAny<T>(aborts: AbortSignal[], work: (abort: AbortSignal) => Promise<T>): Promise<T> {
  const joined = new AbortController();
  const pass = () => joined.abort(aborts.find(({ aborted }) => aborted)?.reason);
  for (const abort of aborts) abort.addEventListener("abort", pass);
  if (aborts.some(({ aborted }) => aborted)) pass();
  try {
    return await work(joined.signal);
  } finally {
    for (const abort of aborts) abort.removeEventListener("abort", pass);
  }
}

/** Lets one task wait until something else says to go on. */
export class Gate {
  private release: (() => void) | undefined;

  wait(abort: AbortSignal) {
    return until((done) => {
      this.release = done;
      return () => {
        this.release = undefined;
      };
    }, abort);
  }

  open() {
    this.release?.();
  }
}

export type Task = (abort: AbortSignal) => Promise<void>;

/** Runs tasks strictly one after another. Each new task tells those before it to wind up. */
export class TaskQueue {
  private latest = new AbortController();
  private tail = Promise.resolve();

  constructor(private readonly onError: (error: unknown) => void) {}

  start(task: Task) {
    this.stop();
    this.latest = new AbortController();
    const abort = this.latest.signal;
    this.tail = this.tail
      .then(() => task(abort))
      .catch((error) => {
        if (error !== abort.reason) this.onError(error);
      });
  }

  stop() {
    this.latest.abort();
  }
}
