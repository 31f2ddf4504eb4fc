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
export async function withAnyAbort<T>(aborts: AbortSignal[], work: (abort: AbortSignal) => Promise<T>): Promise<T> {
  const joined = new AbortController();
  const forwardAbort = () => joined.abort(aborts.find(({ aborted }) => aborted)?.reason);
  for (const abort of aborts) abort.addEventListener("abort", forwardAbort);
  if (aborts.some(({ aborted }) => aborted)) forwardAbort();
  try {
    return await work(joined.signal);
  } finally {
    for (const abort of aborts) abort.removeEventListener("abort", forwardAbort);
  }
}

/** Lets one task wait until other code resumes it. */
export class ResumeSignal {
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

/** Runs tasks strictly one after another. Starting a task aborts those before it. */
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
