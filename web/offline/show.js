// Turning this document into a page that the worker has made.

import { address } from "../js/addresses.js";

/** @type {(element: HTMLElement) => Promise<unknown>} */
const loaded = (element) =>
  new Promise((resolve, reject) => Object.assign(element, { onload: resolve, onerror: reject }));

/**
 * Each address is a fresh load of the document, since a page's modules run only once.
 * @param {string} html
 */
export async function showPage(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  // The table's style sheets are also joined in one file.
  if (page.querySelector('script[src$="js/table/main.js"]')) {
    const [first, ...others] = page.querySelectorAll("link[rel=stylesheet]");
    first?.setAttribute("href", address.file("css/table-page.css"));
    for (const link of others) link.remove();
  }
  const present = new Set(
    [...document.querySelectorAll("link[rel=stylesheet]")].map((link) => link.getAttribute("href")),
  );
  const sheets = [...page.querySelectorAll("link")].filter(
    (link) => link.rel === "stylesheet" && !present.has(link.getAttribute("href")),
  );
  const modules = [...page.querySelectorAll("script")].map(
    (script) => new URL(script.getAttribute("src") ?? "", location.href).href,
  );
  const styled = Promise.all(sheets.map(loaded));
  const preloads = modules.map((href) =>
    Object.assign(document.createElement("link"), { rel: "modulepreload", href }),
  );
  document.head.append(...sheets, ...preloads);
  await styled;

  for (const meta of page.querySelectorAll("meta"))
    document.querySelector(`meta[name="${meta.name}"]`)?.setAttribute("content", meta.content);
  // The parser, which runs no scripts, has taken these for true.
  for (const fallback of page.querySelectorAll("noscript")) fallback.remove();
  document.title = page.title;
  // A button that is there before its module would swallow a tap. The table's are made by theirs.
  page.body.inert = page.body.children.length > 0;
  document.body = page.body;
  await Promise.all(modules.map((module) => import(module)));
  document.body.inert = false;
}
