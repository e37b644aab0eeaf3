// Warns of a file or a pasted text that is over its field's limit, before the form is sent.
// The fields are those of federation/web/uploads.py. The server checks them again.
"use strict";

function sizeOf(field) {
  if (field.type === "file") return [...field.files].reduce((sum, file) => sum + file.size, 0);
  return new Blob([field.value.replaceAll("\n", "\r\n")]).size; // as the browser sends it
}

for (const field of document.querySelectorAll("[data-max-bytes]")) {
  const warning = document.createElement("p");
  warning.className = "note note-danger";
  warning.setAttribute("role", "alert");
  warning.textContent = field.dataset.tooLarge;

  field.addEventListener("input", () => {
    const isTooLarge = sizeOf(field) > Number(field.dataset.maxBytes);
    if (isTooLarge) field.after(warning);
    else warning.remove();

    if (field.type !== "file") field.setCustomValidity(isTooLarge ? field.dataset.tooLarge : "");
    // Phones offer no way to take a chosen file back, so it must not block the rest of the form.
    else if (isTooLarge) field.value = "";
  });
}
