// Take a book's files or folders from a drop or from a file chooser.

async function* filesIn(entry) {
  if (entry.isFile) {
    yield [await new Promise((resolve, reject) => entry.file(resolve, reject)), entry.fullPath];
    return;
  }
  // A folder's entries come in batches, until an empty one.
  const reader = entry.createReader();
  for (let batch; (batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject))).length; ) {
    for (const child of batch) if (!child.name.startsWith(".")) yield* filesIn(child);
  }
}

/** `send` gets the form, and a promise of each file with its path. */
export function acceptBooks(send) {
  const zone = () => document.querySelector("[data-drop]");
  for (const type of ["dragover", "dragleave", "drop"]) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files") || event.target.closest?.("input[type=file]")) return;
      // A file that is dropped beside the zone must not take the place of the page.
      event.preventDefault();
      zone()?.classList.toggle("over", type === "dragover");
      if (type !== "drop" || !zone()) return;
      const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
      const found = items.map((item) => {
        const entry = item.webkitGetAsEntry(), file = item.getAsFile();
        return entry ? Array.fromAsync(filesIn(entry)) : [[file, file.name]];
      });
      send(zone().closest("form"), Promise.all(found).then((lists) => lists.flat()));
    });
  }
  addEventListener("change", ({ target }) => {
    if (target.name !== "book" || !target.files.length) return;
    const files = [...target.files].map((file) => [file, file.webkitRelativePath || file.name]);
    target.value = "";
    send(target.form, files.filter(([, path]) => !/(^|\/)\./.test(path)));
  });
}
