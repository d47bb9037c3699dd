// A browser in which nobody is signed in gives up its push subscription.
// This covers a sign-in that expired, and a device that the site cannot tie to its browser.

async function unsubscribe() {
  const registration = await navigator.serviceWorker?.getRegistration();
  const subscription = await registration?.pushManager?.getSubscription();
  await subscription?.unsubscribe();
}

unsubscribe();
