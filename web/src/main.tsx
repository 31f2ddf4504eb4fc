import { effect } from "@preact/signals";
import { render } from "preact";
import type { Transport } from "./api/channel";
import { get, transports } from "./api/client";
import { Engine } from "./api/engine";
import { localOrServerEngine } from "./api/visitor";
import { catalogue } from "./app/catalogue";
import { layout, theme } from "./app/device";
import { followLanguage } from "./app/language";
import { messageOfError } from "./app/notices";
import { loadSettings } from "./app/settings";
import { saveWaitingResults } from "./puzzles/results";
import { App } from "./shell/App";
import { loadScripts } from "./shell/scripts";
import { askToPersist, registerServiceWorker } from "./site/install";
import { LoadingScreen } from "./site/LoadingScreen";
import { assetUrl, isSite, siteVersion } from "./site/mode";
import { isClockwise, rulesOnBoard } from "./table/direction";
import { ignoreSecondClicks } from "./ui/doubleClick";

effect(() => {
  const { dataset } = document.documentElement;
  dataset.theme = theme.value;
  dataset.layout = layout.value;
  dataset.direction = isClockwise(rulesOnBoard.value) ? "clockwise" : "anticlockwise";
});

/** The milliseconds for which the first screen has the connection to itself. */
const scriptsDelay = 500;

const nextFrame = () => new Promise((resolve) => (document.hidden ? resolve(0) : requestAnimationFrame(resolve)));

/** Draws a board before it fetches the engine, which is many times the size of the page. */
async function startEngine() {
  const firstVisit = !navigator.serviceWorker?.controller;
  render(<LoadingScreen firstVisit={firstVisit} />, document.body);
  for (let frames = firstVisit ? 3 : 0; frames > 0; frames--) await nextFrame();
  // Two sites on one host have a library each.
  const database = `sower ${new URL(".", location.href).pathname}`;
  const engine = new Engine(assetUrl("worker.js"), { version: siteVersion ?? "", database });
  const quick: Transport = (call, abort) => {
    if (/\/(move|import|studies|attempts|steps|event-import)\b/.test(call.url)) askToPersist();
    return engine.send(call, abort);
  };
  Object.assign(transports, { quick, searches: engine.send, remote: false });
  await engine.start();
  void registerServiceWorker();
}

async function start() {
  ignoreSecondClicks();
  if (isSite) await startEngine();
  catalogue.value = await get("catalogue");
  if (catalogue.value.role === "visitor") transports.searches = localOrServerEngine;
  await loadSettings();
  await followLanguage();
  render(<App />, document.body);
  setTimeout(loadScripts, scriptsDelay);
  void saveWaitingResults();
}

start().catch((error) =>
  render(
    isSite ? (
      <LoadingScreen firstVisit={false} errorMessage={messageOfError(error)} />
    ) : (
      <p role="alert">{messageOfError(error)}</p>
    ),
    document.body,
  ),
);
