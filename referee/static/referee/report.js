const filters = document.getElementById("filters");
const dialog = document.getElementById("dispute");
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const marksOf = (number) => all(`.mark[data-claim="${number}"]`);

function applyFilters() {
  const chosen = [...new FormData(filters)].filter(([, value]) => value);
  const notes = all(".note");
  const hidden = new Set();
  for (const note of notes) {
    note.hidden = !chosen.every(([, value]) => note.dataset.is.split(" ").includes(value));
    if (note.hidden) hidden.add(note.dataset.claim);
  }
  for (const mark of all(".mark")) mark.classList.toggle("aside", hidden.has(mark.dataset.claim));
  for (const row of all(".row:not(.heading)")) {
    row.hidden = chosen.length > 0 && !row.querySelector(".note:not([hidden])");
  }
  const shown = notes.length - hidden.size;
  filters.elements.shown.value = chosen.length ? `${shown} of ${notes.length} claims` : "";
  return new URLSearchParams(chosen);
}

function open(number) {
  const note = document.getElementById(`claim-${number}`);
  if (!note) return;
  if (note.hidden) {
    filters.reset();
    applyFilters();
  }
  note.open = true;
  note.querySelector("summary").focus({ preventScroll: true });
  note.scrollIntoView({ block: "nearest" });
}

function light({ target }) {
  const number = target.closest("[data-claim]")?.dataset.claim;
  for (const each of all(".lit")) each.classList.remove("lit");
  if (!number) return;
  for (const each of [...marksOf(number), document.getElementById(`claim-${number}`)]) each.classList.add("lit");
}

function dispute(button) {
  const note = button.closest(".note");
  const form = dialog.querySelector("form");
  const { verdict, shouldBe, reason } = button.dataset;
  form.elements.claim.value = note.dataset.claim;
  form.elements.reason.value = reason;
  form.elements.withdraw.hidden = !shouldBe;
  form.querySelector(".wording").textContent = note.querySelector(".wording").textContent;
  for (const choice of form.elements.should_be) {
    choice.checked = choice.value === shouldBe;
    choice.disabled = choice.parentElement.hidden = choice.value === verdict;
  }
  dialog.showModal();
}

function step(event) {
  const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!by || !event.target.matches(".note summary")) return;
  event.preventDefault();
  const summaries = all(".note:not([hidden]) summary");
  summaries[summaries.indexOf(event.target) + by]?.focus();
}

if (filters) {
  for (const [name, value] of new URLSearchParams(location.search)) {
    if (["verdict", "voice"].includes(name)) filters.elements[name].value = value;
  }
  applyFilters();
  open(location.hash.replace("#claim-", ""));

  filters.addEventListener("change", () => history.replaceState(null, "", `?${applyFilters()}`));
  document.addEventListener("refreshed", applyFilters);
  document.addEventListener("pointerover", light);
  document.addEventListener("focusin", light);
  document.addEventListener("keydown", step);
  document.addEventListener("click", (event) => {
    const mark = event.target.closest(".mark");
    if (mark) {
      event.preventDefault();
      open(mark.dataset.claim);
    } else if (event.target.matches("[data-verdict]")) {
      dispute(event.target);
    }
  });
}

document.getElementById("print")?.addEventListener("click", () => print());
