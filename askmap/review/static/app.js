// Links, forms and keys. Every page also works without this script, by ordinary links and forms.

import { acceptBooks } from "./drop.js";
import { arrive, dialog, load, openDialog, say, show } from "./page.js";

// A key that is pressed while a save is under way waits for the page that follows it.
let queue = Promise.resolve(), waiting = 0, clicked = -Infinity;

function inTurn(task, form) {
  waiting += 1;
  document.body.classList.add("working");
  queue = queue.then(task).catch((error) => refused(error, form)).finally(() => {
    waiting -= 1;
    document.body.classList.toggle("working", waiting > 0);
  });
}

async function refused(error, form) {
  const slot = form?.isConnected && form.querySelector(".error");
  if (slot) {
    slot.textContent = error.message;
    slot.scrollIntoView({ block: "nearest" });
    if (error.token) form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "confirmed", value: error.token }));
    return;
  }
  say(error.message, { kind: "failed", seconds: 12 });
  if (form && [404, 409].includes(error.status)) await load(location.href).then(show, () => {});
}

async function post(form, body, address = form.getAttribute("action")) {
  // A second click finds its form gone, and must not act again.
  if (!form.isConnected) return;
  const before = document.getElementById("main").dataset.step;
  const slow = setTimeout(() => say(form.dataset.slow ?? "Working…", { seconds: 600 }), 2000);
  const loaded = await load(address, { method: "POST", body }).finally(() => {
    clearTimeout(slow);
    document.getElementById("said").replaceChildren();
  });
  dialog.close();
  dialog.replaceChildren();
  show(loaded);
  const { step, summary } = document.getElementById("main").dataset;
  const stale = document.getElementById("stale"), offer = document.activeElement.querySelector("[data-card] > [data-offer]");
  const more = [stale?.textContent, offer?.dataset.offer && `Press 1 to replace it with: ${offer.dataset.offer}`];
  const turn = document.querySelector(".now")?.dataset.says;
  if (turn) say(turn, { kind: "unseen" });
  else if (form.dataset.says || (step && step !== before)) say([form.dataset.says ?? summary, ...more].filter(Boolean).join(". "));
  document.querySelector("[data-start]")?.click();
}

function submit(form, button) {
  const fields = new URLSearchParams(new FormData(form, button));
  if (form.getAttribute("method") === "post") return post(form, fields, button?.getAttribute("formaction") ?? undefined);
  const given = new URLSearchParams([...fields].filter(([, value]) => value));
  return load(`${form.getAttribute("action")}?${given}`).then((loaded) => {
    show(loaded, { keepsFocus: true });
    say((document.getElementById("count") ?? document.querySelector("main h2"))?.textContent ?? "", { kind: "unseen" });
  });
}

function follow(link) {
  return link.matches("[data-dialog]") ? openDialog(link) : load(link.getAttribute("href")).then(show);
}

addEventListener("submit", (event) => {
  event.preventDefault();
  inTurn(() => submit(event.target, event.submitter), event.target);
});

addEventListener("change", ({ target }) => {
  if (target.form?.matches("[data-live]") && target.matches("select, [type=checkbox]")) target.form.requestSubmit();
});

// The second half of a double click would land on the question that has slid under the pointer.
addEventListener("click", (event) => {
  if (!event.detail || !event.target.closest("[data-card] button")) return;
  if (event.timeStamp - clicked < 450) event.preventDefault();
  clicked = event.timeStamp;
});

dialog.addEventListener("input", ({ target }) => target.matches("[type=radio]") || (target.form.dataset.draft = "yes"));
dialog.addEventListener("cancel", (event) => {
  const form = dialog.querySelector("[data-draft]");
  if (!form) return;
  event.preventDefault();
  delete form.dataset.draft;
  form.querySelector(".error").textContent = "What you typed is not saved. Press Esc again to drop it.";
});

addEventListener("click", (event) => {
  const link = event.target.closest("a[data-swap], a[data-dialog], dialog [data-close]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  link.matches("[data-close]") ? dialog.close() : inTurn(() => follow(link));
});

addEventListener("input", async ({ target, inputType }) => {
  if (!target.dataset.suggest) return;
  // Choosing a suggestion is not typing.
  if ((inputType ?? "insertReplacementText") === "insertReplacementText" && target.form.matches("[data-live]")) return target.form.requestSubmit();
  const text = target.value, response = await fetch(`${target.dataset.suggest}?${new URLSearchParams({ text })}`).catch(() => null);
  const names = response?.ok ? await response.json() : [];
  if (target.value === text) target.list?.replaceChildren(...names.map((name) => new Option(name)));
});

async function move(step) {
  const all = () => [...document.querySelectorAll("[data-card]")];
  const place = all().indexOf(document.activeElement.closest("[data-card]"));
  let next = all()[place < 0 ? 0 : place + step];
  const link = document.querySelector(step > 0 ? "[rel=next]" : "[rel=prev]");
  if (!next && link && place >= 0) {
    await follow(link);
    next = all().at(step > 0 ? 0 : -1);
  }
  if (next) arrive(next);
}

function press(key) {
  if (dialog.open) return;
  if (key === "j" || key === "k") return move(key === "j" ? 1 : -1);
  const selector = `[data-key="${key}"]`, card = document.activeElement.closest("[data-card]");
  const control = card?.querySelector(selector) ?? document.querySelector(`${selector}:not([data-card] *)`);
  const box = card?.contains(control) && card.getBoundingClientRect();
  // Nothing is decided on a question that has been scrolled out of sight.
  if (box && (box.bottom < 0 || box.top > innerHeight)) return arrive(card);
  if (control?.form) return submit(control.form, control).catch((error) => refused(error, control.form));
  if (control) return follow(control);
}

addEventListener("keydown", (event) => {
  const { key, target } = event, isCommand = event.ctrlKey || event.metaKey;
  if (dialog.open) {
    if (isCommand && key === "Enter") dialog.querySelector("form").requestSubmit();
  } else if (target.matches("input, textarea, select") || event.altKey) {
  } else if (isCommand && key.toLowerCase() === "z") {
    event.preventDefault();
    inTurn(() => press(event.shiftKey ? "U" : "u"));
  } else if (!isCommand && /^[a-z1-9]$/i.test(key) && (/u/i.test(key) || document.querySelector("[data-card], #own"))) {
    // A key that is held down moves on, but never decides twice. Caps Lock makes no difference.
    const letter = event.shiftKey ? key.toUpperCase() : key.toLowerCase();
    event.preventDefault();
    if (!event.repeat || "jk".includes(letter)) inTurn(() => press(letter));
  }
});

addEventListener("popstate", () => location.hash || location.reload());

acceptBooks((form, files) =>
  inTurn(async () => {
    say("Copying the book…");
    const body = new FormData(form);
    body.delete("book");
    for (const [file, path] of await files) body.append("book", file, path);
    await post(form, body);
  }, form),
);
arrive();
