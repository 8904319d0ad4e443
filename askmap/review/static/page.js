// Replace the page's content in place, so that the keyboard and a screen reader keep their position.

export const dialog = document.getElementById("dialog");
const said = document.getElementById("said");
const STOPPED = "askmap is not running, so nothing was saved. Start it again, and then try once more.";
let fading;

export class Refusal extends Error {
  constructor(message, status, token) {
    super(message);
    this.status = status;
    this.token = token;
  }
}

/** The page that the server sends, and its address after any redirect. */
export async function load(address, options = {}) {
  let response, text;
  try {
    response = await fetch(address, { ...options, headers: { "X-Askmap": "yes" } });
    text = await response.text();
  } catch {
    throw new Refusal(STOPPED, 0);
  }
  if (!response.ok) throw new Refusal(text, response.status, response.headers.get("X-Confirm"));
  return { address: response.url, page: new DOMParser().parseFromString(text, "text/html") };
}

export function say(text, { kind = "", seconds = 5 } = {}) {
  said.replaceChildren(Object.assign(document.createElement("p"), { textContent: text, className: kind }));
  clearTimeout(fading);
  fading = setTimeout(() => said.replaceChildren(), seconds * 1000);
}

export function show({ address, page }, { keepsFocus = false } = {}) {
  const focused = document.activeElement?.id, card = document.activeElement?.closest("[data-card]");
  const place = [...document.querySelectorAll("[data-card]")].indexOf(card);
  const moved = new URL(address).pathname !== location.pathname;
  history[moved || address !== location.href ? "pushState" : "replaceState"](null, "", address);
  document.title = page.title;
  document.getElementById("page").replaceWith(page.getElementById("page"));
  if (moved) scrollTo(0, 0);
  const same = focused && !moved ? document.getElementById(focused) : null;
  const cards = [...document.querySelectorAll("[data-card]")];
  const marked = document.querySelector("[data-focus]") ?? (card && !moved ? cards[place] ?? cards.at(-1) : null);
  arrive((keepsFocus ? same ?? marked : marked ?? same) ?? document.getElementById("main"));
}

export function arrive(target = document.querySelector("[data-focus]")) {
  target?.focus({ preventScroll: true });
  if (target?.id !== "main") target?.scrollIntoView({ block: "nearest" });
  for (const wide of document.querySelectorAll(".scroll")) wide.scrollLeft = (wide.scrollWidth - wide.clientWidth) / 2;
  for (const time of document.querySelectorAll("time")) {
    time.textContent = new Date(time.dateTime).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  }
  if (document.querySelector("[data-poll]")) setTimeout(poll, 400);
}

/** Only the bar changes while work goes on, so that the Stop button stays where it is. */
async function poll() {
  const job = document.querySelector("[data-poll]");
  if (!job || job.polling) return;
  job.polling = true;
  try {
    const loaded = await load(location.href), state = loaded.page.querySelector("[data-poll]")?.dataset.poll;
    if (!job.isConnected) return;
    if (state !== job.dataset.poll) {
      history.replaceState(null, "", loaded.address);
      return show(loaded);
    }
    const stage = loaded.page.getElementById("stage").textContent, shown = document.getElementById("stage");
    if (shown.textContent !== stage) shown.textContent = stage;
    document.getElementById("bar").replaceWith(loaded.page.getElementById("bar"));
  } catch (error) {
    if (error.status) return location.reload();
    say("askmap has stopped. Start it again to go on.", { kind: "failed" });
  }
  job.polling = false;
  setTimeout(poll, 400);
}

export async function openDialog(link) {
  const { page } = await load(link.href);
  const form = page.querySelector(".sheet");
  form.querySelector("h1").id = "dialog-title";
  form.elements.back.value = location.pathname + location.search;
  dialog.replaceChildren(form);
  dialog.showModal();
  form.querySelector("textarea, input:not([type=hidden]), select")?.focus();
}
