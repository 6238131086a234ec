// Requests to the server: the token, errors in one line, and replies that stream.

import { failureOf, t } from "./language.js";
import { askForToken, tokenHeader } from "./token.js";

// What a proxy answers, with a page of its own, when gakju is down behind it.
const GATEWAY_ERRORS = [502, 503, 504];

/** `status` is 0 when the server could not be reached. `failure` is what the server said. */
const withStatus = (error, status, failure) => Object.assign(error, { status, failure });

const unreachable = () => withStatus(new Error(t("lostServer")), 0);

/** A request that is refused for want of a token is sent again once the user has given one. */
async function request(path, { query = {}, json, headers, ...options } = {}) {
  const url = new URL(`../api/${path}`, document.baseURI);
  for (const [name, value] of Object.entries(query)) if (value != null) url.searchParams.set(name, value);
  if (json) {
    options = { method: "POST", body: JSON.stringify(json), ...options };
    headers = { "Content-Type": "application/json", ...headers };
  }
  for (;;) {
    const response = await fetch(url, { ...options, headers: { ...headers, ...tokenHeader() } }).catch(lost);
    if (response.ok) return response;
    if (response.status !== 401) throw await refusal(response);
    await askForToken();
  }
}

export const requestJson = async (path, options) => (await request(path, options)).json().catch(lost);

export const requestBlob = async (path, options) => (await request(path, options)).blob().catch(lost);

/** Hands each line of JSON to `onEvent`, and returns the one of type `last`. A stream that ends without it was cut. */
export async function requestStream(path, options, last, onEvent) {
  const response = await request(path, { ...options, headers: { Accept: "application/x-ndjson" } });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let result = null;
  let held = "";
  for (let piece; !(piece = await reader.read().catch(lost)).done;) {
    const lines = (held + piece.value).split("\n");
    held = lines.pop();
    for (const event of lines.filter((line) => line.trim()).map((line) => JSON.parse(line))) {
      if (event.type === "error") throw withStatus(failureOf(event), 500, event);
      if (event.type === last) result = event;
      else onEvent(event);
    }
  }
  return result ?? lost();
}

function lost(error) {
  throw error?.name === "AbortError" ? error : unreachable();
}

async function refusal(response) {
  const failure = await response.json().catch(() => ({}));
  if (failure.error) return withStatus(failureOf(failure), response.status, failure);
  if (GATEWAY_ERRORS.includes(response.status)) return unreachable();
  return withStatus(new Error(t("refused", response.status)), response.status);
}
