// The public API: a bearer token, JSON in and out, and problem details as errors.

const READ_MS = 30_000;
// The server may queue a request for 60 seconds and then pace it for 20 more.
const WRITE_MS = 90_000;
const TRANSFER_MS = 30 * 60_000;

export const TOKEN = "gieok.token";
export const unauthorized = new EventTarget();

export class Problem extends Error {
  /** `status`, `code`, `detail` and the problem's other members. Status 0 means that no answer came. */
  constructor(body) {
    super(body.detail);
    Object.assign(this, body);
  }
}

export const offline = () => new Problem({ status: 0, code: "offline" });

/** An Idempotency-Key. `crypto.randomUUID` is missing on a plain-HTTP address in a home network. */
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/**
 * Resolves to a successful Response, or to what `read` makes of it. A Blob is sent as it is, and any other body
 * as JSON. A connection can swallow a request without failing, so no answer within `timeoutMs` counts as offline.
 */
export async function request(method, path, { signal, timeoutMs, read = (response) => response, ...options } = {}) {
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

async function send(method, path, { body, query = {}, key, maxPrice, accept, token }, signal) {
  const bearer = token ?? localStorage.getItem(TOKEN);
  const json = body !== undefined && !(body instanceof Blob);
  const headers = given({
    Authorization: bearer && `Bearer ${bearer}`,
    Accept: accept,
    "Content-Type": body && (json ? "application/json" : "application/octet-stream"),
    "Idempotency-Key": key,
    "Max-Price": maxPrice,
  });
  const search = String(new URLSearchParams(given(query)));
  const options = { method, headers, signal, cache: "no-store", body: json ? JSON.stringify(body) : body };
  const response = await fetch(`/v1${path}${search && "?"}${search}`, options).catch(lost);
  if (response.ok) return response;
  const details = await response.json().catch(() => ({ code: "unavailable" })); // a proxy's own error page
  if (details.code === "unauthorized" && token === undefined) unauthorized.dispatchEvent(new Event("refused"));
  throw new Problem({ ...details, status: response.status, retryAfter: Number(response.headers.get("Retry-After")) });
}

const given = (values) => Object.entries(values).filter(([, value]) => (value ?? "") !== "");

function lost() {
  throw offline();
}

async function call(method, path, options) {
  const text = await request(method, path, { ...options, read: (response) => response.text().catch(lost) });
  return text ? JSON.parse(text) : null;
}

export const api = {
  get: (path, query, options) => call("GET", path, { query, ...options }),
  post: (path, body = {}, options) => call("POST", path, { body, ...options }),
  put: (path, body, options) => call("PUT", path, { body, ...options }),
  patch: (path, body, options) => call("PATCH", path, { body, ...options }),
  delete: (path) => call("DELETE", path),

  /** Every page of a short list. */
  async all(path, query) {
    const page = await api.get(path, { limit: 200, ...query });
    return page.next ? [...page.items, ...(await api.all(path, { ...query, cursor: page.next }))] : page.items;
  },
};

/** Saves an answer as a file. A plain link could not carry the token. */
export async function download(path, name, query) {
  const read = (response) => response.blob().catch(lost);
  const href = URL.createObjectURL(await request("GET", path, { query, read, timeoutMs: TRANSFER_MS }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
