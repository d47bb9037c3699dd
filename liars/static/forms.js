// Small helps for forms, each of which works without them.

const words = document.getElementById("form-words").dataset;
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;

for (const input of document.querySelectorAll("[data-browser-zone]")) input.value = zone;

for (const button of document.querySelectorAll("[data-offer-zone]")) {
  const select = document.getElementById(button.dataset.offerZone);
  const known = [...select.options].some((option) => option.value === zone);
  button.textContent = words.useZone.replace("{zone}", zone.replaceAll("_", " "));
  button.hidden = !known || select.value === zone;
  button.addEventListener("click", () => {
    select.value = zone;
    select.form.requestSubmit();
  });
}

function showCopyButtons() {
  for (const button of document.querySelectorAll("[data-copy]")) button.hidden = false;
}
showCopyButtons();
document.addEventListener("htmx:afterSettle", showCopyButtons);

document.addEventListener("click", async ({ target }) => {
  if (!target.dataset?.copy) return;
  const input = document.getElementById(target.dataset.copy);
  input.select();
  try {
    await navigator.clipboard.writeText(input.value);
  } catch {
    // That exists only on HTTPS and localhost, and a chat app's own browser may refuse it.
    if (!document.execCommand("copy")) return;
  }
  target.textContent = words.copied;
});

for (const input of document.querySelectorAll("[data-most-bytes]")) {
  input.addEventListener("change", () => {
    const most = Number(input.dataset.mostBytes);
    const isTooLarge = input.files[0]?.size > most;
    input.setCustomValidity(isTooLarge ? words.tooLarge.replace("{size}", most / 2 ** 20) : "");
    input.reportValidity();
  });
}
