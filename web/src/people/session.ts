// Signing in and out, and passkeys.
import type {
  PublicKeyCredentialCreationOptionsJSON,
  PublicKeyCredentialRequestOptionsJSON,
} from "@simplewebauthn/browser";
import { browserSupportsWebAuthn, startAuthentication, startRegistration } from "@simplewebauthn/browser";
import { ApiError, post } from "../api/client";
import { query } from "../app/router";
import { t } from "../app/texts";

const otherTabs = new BroadcastChannel("sower.session");
otherTabs.onmessage = () => location.reload();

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
  if (!leaving) location.replace("/account?signedOut");
}

/** Starts afresh as whoever the cookie now stands for, in every tab, since each has the last person's settings and socket. */
export function restartAt(path: string) {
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
