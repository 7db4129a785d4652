// The gateway's public API. The workbench uses nothing else.

export const session = {};

export const mayWrite = () => session.key.scope !== "read";

export const token = {
  get: () => localStorage.getItem("groundline.key"),
  set: (value) => localStorage.setItem("groundline.key", value),
  forget: () => localStorage.removeItem("groundline.key"),
};

export const credentials = () => ({ Authorization: `Bearer ${token.get()}` });

/** A template tag that keeps each value to one segment of a path. */
export const path = (parts, ...values) => String.raw({ raw: parts }, ...values.map(encodeURIComponent));

/** An error that keeps the server's code, and the question that would settle it. */
const refusal = ({ message, code, question }) => Object.assign(new Error(message), { code, question });

async function send(method, url, body) {
  let response;
  try {
    response = await fetch(url, { method, body, headers: credentials() });
  } catch {
    throw new Error("The gateway does not answer. Check that `groundline up` is still running.");
  }
  if (response.ok) return response;
  if (response.status === 401)
    throw new Error(
      "That key is not known here, or has been revoked. `groundline workbench link` prints a link that signs you in.",
    );
  const problem = await response.json().catch(() => ({}));
  throw refusal({ ...problem, message: problem.detail ?? `The gateway answered ${response.status}.` });
}

export async function get(url, params = {}) {
  const query = new URLSearchParams(Object.entries(params).filter(([, value]) => value != null));
  return (await send("GET", query.size ? `${url}?${query}` : url)).json();
}

export const post = async (url, body) => (await send("POST", url, JSON.stringify(body))).json();

export const remove = async (url) => (await send("DELETE", url)).json();

export const upload = async (file) => (await send("POST", path`/v1/uploads?name=${file.name}`, file)).json();

export async function datasets(kind) {
  const items = [];
  for (let page = {}; page.next !== null; items.push(...page.items)) {
    page = await get("/v1/datasets", { kind, after: page.next });
  }
  return items;
}

export const runJob = async (url, command, onProgress) => followJob((await post(url, command)).job_id, onProgress);

/** Follow a job's events to its outcome. EventSource cannot send a key, so the stream is read here. */
export async function followJob(job_id, onProgress = () => {}) {
  const reader = (await send("GET", path`/v1/jobs/${job_id}/events`)).body
    .pipeThrough(new TextDecoderStream())
    .getReader();
  let text = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = (text + part.value).split("\n");
    text = lines.pop();
    for (const line of lines.filter((line) => line.startsWith("data: "))) {
      const job = JSON.parse(line.slice("data: ".length));
      if (job.error) throw refusal(job.error);
      if (job.outcome) return job.outcome;
      onProgress(job);
    }
  }
  throw new Error(`The connection ended before job ${job_id} did. The job goes on.`);
}

/** A report with a view's parts, its details among the values, and `figures`, the text of each. */
export const withView = (report, { details, ...view }) => ({
  ...report,
  ...view,
  values: { ...report.values, ...details },
});

/** A stored report as the server lays it out, with its hash as `sha256`. */
export async function readReport(sha256) {
  const [report, view] = await Promise.all([get(path`/v1/reports/${sha256}`), get(path`/v1/views/${sha256}`)]);
  return withView({ ...report, sha256 }, view);
}

/** A market's metrics, with `figures`, the text of each value. */
export async function readMarket(dataset, filters) {
  const analysis = await post(path`/v1/markets/${dataset}/metrics`, { filters });
  const figures = Object.values(analysis.values).map(({ id, value, unit }) => [id, { value, unit }]);
  return { ...analysis, figures: await post("/v1/figures", { figures: Object.fromEntries(figures) }) };
}

/** Save a file under the name that the server gives it. With a `body`, the request is a POST. */
export async function download(url, body) {
  const response = await send(body ? "POST" : "GET", url, body && JSON.stringify(body));
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(await response.blob()),
    download: response.headers.get("Content-Disposition")?.match(/filename="(.*)"/)?.[1] ?? "",
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
