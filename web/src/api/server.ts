// The transport to a Sower that runs as a server.
import { type Call, Channel, type Transport } from "./channel";

let socket: Promise<Channel> | undefined;

/** Closes the socket. Its calls are then made again on a new one. */
export let reconnect = () => {};

function connect(): Promise<Channel> {
  return new Promise((resolve, reject) => {
    const connection = new WebSocket(`${location.origin.replace(/^http/, "ws")}/api/socket`);
    const channel = new Channel((message) => connection.send(JSON.stringify(message)));
    // A dead connection can take minutes to close, so that is not waited for.
    const disconnect = () => {
      removeEventListener("pagehide", disconnect);
      [socket, reconnect, connection.onclose] = [undefined, () => {}, null];
      connection.close();
      channel.close();
      reject(new Error("the socket closed"));
    };
    addEventListener("pagehide", disconnect);
    reconnect = disconnect;
    connection.onopen = () => resolve(channel);
    connection.onmessage = ({ data }) => channel.receive(JSON.parse(data));
    connection.onclose = disconnect;
  });
}

/** Searches and events share one WebSocket, since a browser gives all its tabs only six plain connections to a server. */
export const overSocket: Transport = async (call, abort) => {
  socket ??= connect();
  return (await socket).send(call, abort);
};

/** Only XMLHttpRequest tells how far an upload has got. */
function upload({ method, url, body, onUpload }: Call, abort?: AbortSignal): Promise<Response> {
  return new Promise((resolve, reject) => {
    const transfer = new XMLHttpRequest();
    transfer.open(method, url);
    transfer.upload.onprogress = ({ loaded, total }) => onUpload?.(total > 0 ? loaded / total : 0);
    transfer.onloadend = () => {
      if (transfer.status) resolve(new Response(transfer.response, { status: transfer.status }));
      else reject(new Error("the upload was cut off"));
    };
    abort?.addEventListener("abort", () => transfer.abort());
    transfer.send(body);
  });
}

export const overHttp: Transport = (call, signal) => {
  const { method, url, body } = call;
  if (body instanceof Blob) return upload(call, signal);
  // A choice of settings must be saved even if the page is reloaded at once.
  const keepalive = method === "PATCH";
  return fetch(url, {
    method,
    signal,
    keepalive,
    ...(body && { headers: { "Content-Type": "application/json" }, body }),
  });
};
