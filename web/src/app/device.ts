import { computed, signal } from "@preact/signals";
import { settings } from "./settings";

function matches(query: string) {
  const media = matchMedia(query);
  const state = signal(media.matches);
  media.addEventListener("change", () => {
    state.value = media.matches;
  });
  return state;
}

const portrait = matches("(orientation: portrait)");
const small = matches("(max-height: 540px), (max-width: 860px)");
const prefersDark = matches("(prefers-color-scheme: dark)");
const prefersContrast = matches("(prefers-contrast: more), (forced-colors: active)");

/** A window that is upright but large, such as half of a desktop's screen. */
export const roomy = matches("(min-width: 700px) and (min-height: 700px)");

export const reducedMotion = matches("(prefers-reduced-motion: reduce)");

/** "upright" is portrait, with a vertical board; "sideways" is a phone in landscape. */
export const layout = computed(() => {
  if (portrait.value) return "upright";
  return small.value ? "sideways" : "desktop";
});

export const theme = computed(() => {
  if (settings.value.theme !== "auto") return settings.value.theme;
  if (prefersContrast.value) return "contrast";
  return prefersDark.value ? "dark" : "light";
});
