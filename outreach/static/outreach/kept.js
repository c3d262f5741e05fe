// Keeps what was ticked, chosen or typed in a field marked data-kept while the page's other
// buttons reload it. The mark names the person, since two may sign in on one tab.
addEventListener("DOMContentLoaded", () => {
  for (const field of document.querySelectorAll("[data-kept]")) {
    const isTick = field.type === "checkbox";
    const key = [field.dataset.kept, location.pathname, field.name, isTick && field.value].join();
    const kept = sessionStorage.getItem(key);
    field.addEventListener("input", () => {
      sessionStorage.setItem(key, isTick ? field.checked : field.value);
    });
    if (isTick) {
      field.checked = kept === null ? field.checked : kept === "true";
    } else if (field.type === "textarea") {
      field.value = kept ?? "";
      field.form.addEventListener("submit", () => sessionStorage.removeItem(key));
    } else if (kept === field.value && !field.checked) {
      field.checked = true;
      field.closest("details").open = true;
    }
  }
});
