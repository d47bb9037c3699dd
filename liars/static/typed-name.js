// Takes a name that was typed on the front page to the door of the room whose code was typed there.
// It stays in the tab, so it outlasts a mistyped code and is in no address or log.

const KEY = "typed-name";
const name = document.getElementById("id_name");
const codeForm = document.getElementById("room-code")?.form;

if (codeForm) {
  codeForm.addEventListener("submit", () => sessionStorage.setItem(KEY, name.value));
} else if (name) {
  name.value ||= sessionStorage.getItem(KEY) ?? "";
  sessionStorage.removeItem(KEY);
}
