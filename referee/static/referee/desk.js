// Django reads no more than this many files from one request.
const MOST_FILES = 99;

// The server refuses these too, but only after the whole upload has arrived.
function problemWith(field) {
  const { mostMb } = field.dataset;
  const parts = field.files ? [...field.files] : [new Blob([field.value])];
  if (parts.length > MOST_FILES) return `Choose up to ${MOST_FILES} files at a time.`;
  const large = parts.find((each) => each.size > mostMb * 2 ** 20);
  return large ? `${large.name ?? "This text"} is too large: the limit is ${mostMb} MB.` : "";
}

document.addEventListener("change", ({ target }) => {
  if (!target.dataset.mostMb) return;
  target.setCustomValidity(problemWith(target));
  target.reportValidity();
});

const drop = document.querySelector(".drop");
for (const name of ["dragover", "dragleave", "drop"]) {
  drop.addEventListener(name, (event) => {
    event.preventDefault();
    drop.classList.toggle("over", name === "dragover");
    if (name !== "drop") return;
    drop.control.files = event.dataTransfer.files;
    drop.control.dispatchEvent(new Event("change", { bubbles: true }));
  });
}

const submission = document.querySelector(".submission");
const send = submission.querySelector(".primary");
submission.addEventListener("submit", () => (send.disabled = true));
addEventListener("pageshow", () => (send.disabled = false));

// The console's try-it button is a link, and starting a check takes a POST.
if (location.hash === "#sample" && document.referrer.startsWith(`${location.origin}/`)) {
  history.replaceState(null, "", location.pathname);
  document.getElementById("sample")?.requestSubmit();
}
