// Multiplexes many requests over one stream of messages. internal/ui/api/channel.go is the other end.

export interface Call {
  method: string;
  /** A path from "/api/", and its query. */
  url: string;
  body?: string | Blob;
  onUpload?(fraction: number): void;
}

/** Carries a request to wherever the API runs. It rejects if the answer is cut off. */
export type Transport = (call: Call, abort?: AbortSignal) => Promise<Response>;

export interface Reply {
  call: number;
  status?: number;
  data?: string;
  end?: boolean;
  broken?: boolean;
  /** How much of the body has been read. */
  read?: number;
}

export class Channel {
  private readonly open = new Map<number, (reply: Reply, reason?: Error) => void>();
  private calls = 0;

  constructor(private readonly post: (message: object) => void) {}

  receive(reply: Reply) {
    this.open.get(reply.call)?.(reply);
  }

  /** Fails every open call. */
  close(reason?: Error) {
    for (const [call, receive] of this.open) receive({ call, end: true, broken: true }, reason);
  }

  readonly send: Transport = ({ method, url, body, onUpload }, abort) =>
    new Promise((resolve, reject) => {
      abort?.throwIfAborted();
      const call = ++this.calls;
      let bodyStream: ReadableStreamDefaultController<Uint8Array>;
      const finish = (error?: unknown) => {
        if (!this.open.delete(call)) return;
        abort?.removeEventListener("abort", cancel);
        if (!error) return bodyStream.close();
        bodyStream.error(error);
        reject(error);
      };
      const cancel = () => {
        if (this.open.has(call)) this.post({ call, cancel: true });
        finish(abort?.reason ?? new Error("the answer was not wanted"));
      };
      const stream = new ReadableStream<Uint8Array>({
        start(controller) {
          bodyStream = controller;
        },
        cancel,
      });
      abort?.addEventListener("abort", cancel);
      this.open.set(call, ({ status, data, end, broken, read }, reason) => {
        if (read !== undefined) onUpload?.(read);
        if (status) resolve(new Response(status === 204 ? null : stream, { status }));
        if (data) bodyStream.enqueue(new TextEncoder().encode(data));
        if (end) finish(broken && (reason ?? new Error("the answer was cut off")));
      });
      this.post({ call, method, url, body });
    });
}
