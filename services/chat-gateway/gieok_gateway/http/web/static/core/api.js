// Calls the public API with the bearer token, and throws its problem details as errors.

const READ_MS = 30_000;
// The server may queue a request for 60 seconds and then pace it for 20 more.
const WRITE_MS = 90_000;
const TRANSFER_MS = 30 * 60_000;

export const TOKEN = "gieok.token";
export const unauthorized = new EventTarget();

/** An error that the user is told about. Most are the server's problem details. */
export class Problem extends Error {
  /** The HTTP status. It is 0 if no answer came. */
  status = 0;
  code = "";
  detail = "";
  retryAfter = 0;
  // Only some codes come with the members below.
  price = 0;
  required = 0;
  current = 0;
  limit = 0;
  /** @type {"card" | "lorebook" | "chat" | undefined} */
  kind;

  /** @param {Partial<Problem>} details */
  constructor(details) {
    super(details.detail);
    Object.assign(this, details);
  }
}

/**
 * Returns a caught error if it is a Problem. Anything else is a bug in the page, and is thrown again.
 * @param {unknown} error
 */
export function asProblem(error) {
  if (error instanceof Problem) return error;
  throw error;
}

/**
 * @typedef {object} RequestOptions
 * @property {unknown} [body] A Blob is sent as it is, and anything else as JSON.
 * @property {object} [query] Empty values are left out.
 * @property {string} [key] The Idempotency-Key.
 * @property {number} [maxPrice] The price that the user was shown.
 * @property {string} [accept]
 * @property {string} [token] A token to send in place of the stored one.
 * @property {AbortSignal} [signal]
 * @property {number} [timeoutMs]
 */

export const offline = () => new Problem({ status: 0, code: "offline" });

/** Makes an Idempotency-Key. `crypto.randomUUID` is missing on a plain-HTTP address in a home network. */
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/**
 * Resolves to what `read` makes of a successful response. A connection can swallow a request without failing, so a
 * timeout counts as being offline.
 * @template T
 * @param {string} method
 * @param {string} path
 * @param {(response: Response) => T | Promise<T>} read
 * @param {RequestOptions} [options]
 */
export async function request(method, path, read, { signal, timeoutMs, ...options } = {}) {
  const connection = new AbortController();
  const abort = () => connection.abort();
  signal?.addEventListener("abort", abort, { once: true });
  const usual = options.body instanceof Blob ? TRANSFER_MS : method === "GET" ? READ_MS : WRITE_MS;
  const timer = setTimeout(abort, timeoutMs ?? usual);
  try {
    return await read(await send(method, path, options, connection.signal));
  } finally {
    clearTimeout(timer);
  }
}

/**
 * @param {string} method
 * @param {string} path
 * @param {RequestOptions} options
 * @param {AbortSignal} signal
 */
async function send(method, path, { body, query = {}, key, maxPrice, accept, token }, signal) {
  const bearer = token ?? localStorage.getItem(TOKEN);
  const isFile = body instanceof Blob;
  const headers = nonEmpty({
    Authorization: bearer && `Bearer ${bearer}`,
    Accept: accept,
    "Content-Type": body && (isFile ? "application/octet-stream" : "application/json"),
    "Idempotency-Key": key,
    "Max-Price": maxPrice,
  });
  const search = String(new URLSearchParams(nonEmpty(query)));
  /** @type {RequestInit} */
  const options = { method, headers, signal, cache: "no-store", body: isFile ? body : JSON.stringify(body) };
  const response = await fetch(`/v1${path}${search && "?"}${search}`, options).catch(throwOffline);
  if (response.ok) return response;
  // An error that is not JSON is a proxy's own page.
  const details = /** @type {Partial<Problem>} */ (await response.json().catch(() => ({ code: "unavailable" })));
  if (details.code === "unauthorized" && token === undefined) unauthorized.dispatchEvent(new Event("refused"));
  throw new Problem({ ...details, status: response.status, retryAfter: Number(response.headers.get("Retry-After")) });
}

/**
 * @param {object} values
 * @returns {[string, string][]}
 */
const nonEmpty = (values) =>
  Object.entries(values).flatMap(([name, value]) => ((value ?? "") === "" ? [] : [[name, String(value)]]));

/** @returns {never} */
function throwOffline() {
  throw offline();
}

/**
 * @template {"get" | "post" | "put" | "patch" | "delete"} M
 * @template {string} P
 * @param {M} method
 * @param {Api.Path<M, P>} path
 * @param {RequestOptions} [options]
 */
async function call(method, path, options) {
  const text = await request(method.toUpperCase(), path, (response) => response.text().catch(throwOffline), options);
  return /** @type {Api.Answer<M, P>} */ (text ? JSON.parse(text) : null);
}

/**
 * @template {"post" | "put" | "patch"} M
 * @typedef {<P extends string>(path: Api.Path<M, P>, body?: Api.Body<M, P>, options?: RequestOptions)
 *   => Promise<Api.Answer<M, P>>} Write
 */

/**
 * Reads one page of a list.
 * @template {string} P
 * @param {Api.Path<"get", P>} path
 * @param {object} query
 */
export async function readPage(path, query) {
  const page = await call("get", path, { query });
  return /** @type {typeof page & { items: Api.Item<P>[], next?: string | null }} */ (page);
}

export const api = {
  /**
   * @type {<P extends string>(path: Api.Path<"get", P>, query?: Api.Query<P>, options?: RequestOptions)
   *   => Promise<Api.Answer<"get", P>>}
   */
  get: (path, query, options) => call("get", path, { query, ...options }),
  /** @type {Write<"post">} */
  post: (path, body, options) => call("post", path, { body: body ?? {}, ...options }),
  /** @type {Write<"put">} */
  put: (path, body, options) => call("put", path, { body, ...options }),
  /** @type {Write<"patch">} */
  patch: (path, body, options) => call("patch", path, { body, ...options }),
  /** @type {<P extends string>(path: Api.Path<"delete", P>) => Promise<Api.Answer<"delete", P>>} */
  delete: (path) => call("delete", path),

  /**
   * Reads every page of a short list.
   * @template {string} P
   * @param {Api.Path<"get", P>} path
   * @param {Api.Query<P>} [query]
   */
  async all(path, query) {
    let page = await readPage(path, { ...query, limit: 200 });
    const items = [...page.items];
    while (page.next) {
      page = await readPage(path, { ...query, limit: 200, cursor: page.next });
      items.push(...page.items);
    }
    return items;
  },
};

/**
 * Saves an answer as a file. A plain link could not carry the token.
 * @template {string} P
 * @param {Api.Path<"get", P>} path
 * @param {string} name
 * @param {Api.Query<P>} [query]
 */
export async function download(path, name, query) {
  const options = { query, timeoutMs: TRANSFER_MS };
  const href = URL.createObjectURL(await request("GET", path, (answer) => answer.blob().catch(throwOffline), options));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
