// Signing in: by the link that `groundline up` prints, or with a pasted key.

import { get, session, token } from "./api.js";
import { failure, field, fill, h } from "./dom.js";

const refresh = async () => Object.assign(session, await get("/v1/session"));

export async function signIn(root) {
  if (location.hash.startsWith("#key=")) {
    token.set(location.hash.slice("#key=".length));
    history.replaceState(null, "", "#/land");
  }
  const trouble = h("div");
  try {
    if (token.get()) return await refresh();
  } catch (error) {
    fill(trouble, failure(error));
    session.key = null;
  }
  const input = h("input", { type: "password", required: true, autocomplete: "off", pattern: "\\s*[!-~]+\\s*" });
  return new Promise((signedIn) => {
    const onsubmit = (event) => {
      event.preventDefault();
      token.set(input.value.trim());
      refresh().then(signedIn, (error) => fill(trouble, failure(error)));
    };
    fill(
      root,
      h(
        "form.card.sign-in.stack",
        { onsubmit },
        h("h1", "Sign in"),
        h("p.muted", "Open the link that ", h("code", "groundline up"), " printed, or paste an API key."),
        field("API key", input),
        h("button.primary", "Sign in"),
        trouble,
      ),
    );
  });
}
