// Subscribes this browser to push, and hands the subscription to the site in a plain form.

const form = document.getElementById("subscribe");
const problem = document.getElementById("push-problem");

async function subscribe(pushManager) {
  try {
    // Asked first, while the tap still counts as the player's own.
    if ((await Notification.requestPermission()) !== "granted") {
      problem.textContent = form.dataset.blocked;
      return;
    }
    // One that the site does not list may be dead, or bound to another key.
    await (await pushManager.getSubscription())?.unsubscribe();
    const options = { userVisibleOnly: true, applicationServerKey: form.dataset.key };
    const { endpoint, keys } = (await pushManager.subscribe(options)).toJSON();
    for (const [name, value] of Object.entries({ endpoint, ...keys })) form.elements[name].value = value;
    form.submit();
  } catch (error) {
    problem.textContent = `${form.dataset.failed} ${error.message}`;
  }
}

async function offerPush() {
  problem.textContent = "";
  const { pushManager } = await navigator.serviceWorker.ready;
  const endpoint = (await pushManager.getSubscription())?.endpoint;
  const listed = [...document.querySelectorAll("[data-endpoint]")].find((row) => row.dataset.endpoint === endpoint);
  if (listed) listed.querySelector("strong").textContent = form.dataset.thisDevice;
  form.hidden = Boolean(listed);
  form.querySelector("button").addEventListener("click", () => subscribe(pushManager));
}

if (form && navigator.serviceWorker && window.PushManager) offerPush();
