import { effect } from "@preact/signals";
import { render } from "preact";
import { get } from "./api/client";
import { catalogue } from "./app/catalogue";
import { layout, theme } from "./app/device";
import { followLanguage } from "./app/language";
import { messageOf } from "./app/notices";
import { loadSettings, settings } from "./app/settings";
import { App } from "./shell/App";
import { ignoreEchoes } from "./ui/doubleClick";

effect(() => {
  const { dataset } = document.documentElement;
  dataset.theme = theme.value;
  dataset.layout = layout.value;
  dataset.direction = settings.value.direction;
});

async function start() {
  ignoreEchoes();
  catalogue.value = await get("catalogue");
  await loadSettings();
  await followLanguage();
  render(<App />, document.body);
}

start().catch((error) => render(<p role="alert">{messageOf(error)}</p>, document.body));
