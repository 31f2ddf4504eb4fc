// Runs after the probe in every page of the tests in WebKit.

/** What the page has thrown or logged as an error. */
window.errors = [];
addEventListener("error", ({ message }) => errors.push(message));
addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));
console.error = (...parts) => errors.push(parts.join(" "));

// There is no sound card to play on.
Object.defineProperty(navigator, "userActivation", { value: { hasBeenActive: false } });

// An endless animation would be painted for as long as the engine loads, and slow that down.
document.adoptedStyleSheets[0].insertRule("progress { display: none !important }");

{
  let engine;
  let calls = 0;

  /** A second engine on the site's database, which sees only what has really been saved. */
  async function startEngine() {
    const worker = new Worker(new URL("worker.js", document.querySelector("script[type=module]").src));
    worker.postMessage({ version: "", database: `sower ${new URL(".", location.href).pathname}`, languages: "en" });
    const { data } = await new Promise((resolve) => (worker.onmessage = resolve));
    if (data.failed || data.unsaved) throw new Error(data.failed || data.unsaved);
    return worker;
  }

  async function askEngine(method, url, body) {
    engine ??= startEngine();
    const worker = await engine;
    let text = "";
    return new Promise((resolve) => {
      worker.onmessage = ({ data }) => {
        text += data.data;
        if (data.end) resolve(text);
      };
      worker.postMessage({ call: ++calls, method, url, body });
    });
  }

  const askServer = async (method, url, body) => (await fetch(url, { method, body })).text();

  /** Calls a route such as "GET games", and returns the last line of the answer. */
  window.api = async (route, fields) => {
    const [method, path] = route.split(" ");
    const ask = document.documentElement.dataset.site ? askEngine : askServer;
    const text = await ask(method, `/api/${path}`, fields ? JSON.stringify(fields) : undefined);
    const answer = JSON.parse(text.trim().split("\n").pop());
    if (answer.code) throw new Error(`${route}: ${text}`);
    return answer;
  };
}
