const attribute = (tag, name) => new RegExp(`\\b${name}="([^"]*)"`).exec(tag)?.[1].replaceAll("&amp;", "&");

/**
 * Acts as a person with a browser: follows redirects, and submits each page's form with its own values and `typed`.
 * It gives the text of the first page that has no form to submit.
 */
export async function browse(start, typed) {
  const cookies = new Map();
  let [url, body] = [start, undefined];
  for (let pages = 0; pages < 30; pages++) {
    const headers = { cookie: [...cookies].map((pair) => pair.join("=")).join("; ") };
    const reply = await fetch(url, { method: body ? "POST" : "GET", body, headers, redirect: "manual" });
    for (const cookie of reply.headers.getSetCookie()) cookies.set(...cookie.split(";")[0].split(/=(.*)/s, 2));
    const page = await reply.text();
    const form = /<form[^>]*method="post".*?<\/form>/is.exec(page)?.[0];
    const location = reply.headers.get("location");
    if (!location && !form) return page;
    url = new URL(location ?? attribute(form, "action") ?? url, url).href;
    body = location ? undefined : new URLSearchParams();
    for (const input of location ? [] : form.match(/<(?:input|button)[^>]*\bname="[^>]*>/g)) {
      const name = attribute(input, "name");
      body.set(name, typed[name] ?? attribute(input, "value") ?? "");
    }
  }
  throw new Error(`No end of pages at ${url}`);
}
