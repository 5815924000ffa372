/** Has the browser keep the site for use offline, and offers a new version once all of that has arrived. */

import { fixture, html } from "./dom.js";
import { button } from "./widgets.js";

export async function keepForOffline() {
  // A browser allows this only over HTTPS, and not in every private window.
  const registration = await navigator.serviceWorker?.register("offline.js").catch(() => null);
  if (!registration) return;
  const reload = button("Reload", () => registration.waiting?.postMessage("take over"));
  const later = button("Later", () => offer.remove());
  const offer = html("p", { class: "banner", role: "status" }, "A new version is ready.", reload, later);
  const offerIfReady = () =>
    registration.waiting && navigator.serviceWorker.controller && fixture("main").before(offer);
  const watch = () => registration.installing?.addEventListener("statechange", offerIfReady);
  registration.addEventListener("updatefound", watch);
  watch();
  offerIfReady();
  // The old version's files go with it, so every tab changes at once. A first visit has nothing to change.
  let hasOldVersion = Boolean(navigator.serviceWorker.controller);
  navigator.serviceWorker.addEventListener("controllerchange", () => {
    if (hasOldVersion) location.reload();
    hasOldVersion = true;
  });
  // An installed copy may stay open for weeks.
  document.addEventListener("visibilitychange", () => document.hidden || registration.update().catch(() => {}));
}
