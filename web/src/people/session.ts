// Signing in and out, and passkeys.
import type {
  PublicKeyCredentialCreationOptionsJSON,
  PublicKeyCredentialRequestOptionsJSON,
} from "@simplewebauthn/browser";
import { browserSupportsWebAuthn, startAuthentication, startRegistration } from "@simplewebauthn/browser";
import { ApiError, post } from "../api/client";
import { catalogue } from "../app/catalogue";
import { query } from "../app/router";
import { t } from "../app/texts";

const otherTabs = new BroadcastChannel("sower.session");
otherTabs.onmessage = () => {
  forgetCards();
  // The last person's homework is not to go on under another name.
  if (location.pathname.startsWith("/homework/")) location.replace("/");
  else location.reload();
};

/** How the keys begin under which a tab keeps the cards that a coach has yet to print. */
export const cardsKey = "sower.cards.1";

function forgetCards() {
  try {
    for (const key of Object.keys(sessionStorage)) if (key.startsWith(cardsKey)) sessionStorage.removeItem(key);
  } catch {
    // A browser that has no storage has kept none.
  }
}

let leaving = false;

/** Runs a request that ends this browser's session, and then starts afresh. */
export async function leave(request: () => Promise<unknown>) {
  leaving = true;
  await request().catch((error) => {
    leaving = false;
    throw error;
  });
  restartAt("/");
}

/** The session has been ended from elsewhere. */
export function onSignedOut() {
  forgetCards();
  if (!leaving) location.replace(catalogue.peek().pupil ? "/card?signedOut" : "/account?signedOut");
}

/** Starts afresh as whoever the cookie now stands for, in every tab, since each has the last person's settings and socket. */
export function restartAt(path: string) {
  forgetCards();
  otherTabs.postMessage("changed");
  location.replace(path);
}

/** The event or the club's invitation that sent the person to get an account. */
export const returnAddress = () => /^\/(event|club)\/\w+(#invitation=\w+)?$/.exec(query().get("next") ?? "")?.[0];

/** A browser makes no passkey for an IP address, or without HTTPS. */
export const hasPasskeys = () => browserSupportsWebAuthn() && !/^[\d.]+$|^\[/.test(location.hostname);

/** A browser does not say whether the person cancelled or has no passkey. */
function browserRefused(): never {
  throw new ApiError({ code: "no-passkey-used", values: {}, message: t("host.passkeys.failed") });
}

export async function addPasskey() {
  const optionsJSON = (await post("account/passkey-options")).publicKey as PublicKeyCredentialCreationOptionsJSON;
  await post("account/passkeys", { credential: await startRegistration({ optionsJSON }).catch(browserRefused) });
}

export async function signInWithPasskey(leaveGames: boolean) {
  const optionsJSON = (await post("login/options")).publicKey as PublicKeyCredentialRequestOptionsJSON;
  const credential = await startAuthentication({ optionsJSON }).catch(browserRefused);
  await post("login/passkey", { credential, leaveGames });
}
