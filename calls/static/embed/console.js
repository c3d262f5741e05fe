const button = document.getElementById("copy-tag");
const tag = document.getElementById("tag");

button.onclick = async () => {
  getSelection().selectAllChildren(tag);
  // There is no clipboard over plain HTTP, where the selection is left for the person to copy.
  await navigator.clipboard?.writeText(tag.textContent);
  button.textContent = navigator.clipboard ? "Copied" : "Selected";
};
