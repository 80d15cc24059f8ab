// Calls the API. The token travels in a header, and never in a URL.
const BASE = 'api/v1/sdk/schema/';
const PATIENCE_MILLIS = 20_000;
const INVALID = 'The token is not valid';

let token = '';

/** @type {(message: string) => void} */
let refused = () => {};

/**
 * @param {string} value
 * @param {(message: string) => void} whenRefused
 */
export function sendToken(value, whenRefused) {
  token = value;
  refused = whenRefused;
}

/**
 * The answer of a route. Every failure is an error whose message is meant for people.
 *
 * @template T
 * @param {string} route
 * @param {Record<string, string>} parameters those that are empty are left out
 * @returns {Promise<T>}
 */
export async function get(route, parameters = {}) {
  const refuse = refused;
  // A browser refuses to send a header with other characters, and the server has no such token.
  const response = /^[!-~]+$/.test(token) ? await send(route, parameters) : null;
  if (!response || response.status === 401 || response.status === 431) {
    if (refuse === refused) refuse(INVALID);
    throw new Error(INVALID);
  }
  // A proxy answers for a server that is down, and not in JSON.
  const body = await response.json().catch(() => null);
  if (response.ok && body) return body;
  throw new Error(body?.error?.message ?? `The server gave no answer (HTTP ${response.status})`);
}

/**
 * @param {string} route
 * @param {Record<string, string>} parameters
 */
async function send(route, parameters) {
  const query = new URLSearchParams(Object.entries(parameters).filter(([, value]) => value));
  try {
    return await fetch(`${BASE}${route}?${query}`, {
      headers: { Authorization: `Bearer ${token}` },
      signal: AbortSignal.timeout(PATIENCE_MILLIS),
    });
  } catch (cause) {
    throw new Error('The server cannot be reached', { cause });
  }
}

/** @param {unknown} failure */
export function messageOf(failure) {
  return failure instanceof Error ? failure.message : String(failure);
}
