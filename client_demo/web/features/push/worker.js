// The part of the service worker that shows pushes. Safari shows them by itself.

{
  const worker = /** @type {any} */ (self);

  // Every push must show something, or the browser ends the subscription.
  worker.addEventListener("push", (/** @type {any} */ event) => {
    const { title, body, navigate, tag, lang } = event.data.json().notification;
    const options = { body, tag, lang, renotify: Boolean(tag), icon: "static/icons/192.png", data: { navigate } };
    event.waitUntil(worker.registration.showNotification(title, options));
  });

  // A tab that shows another page is left alone, as it may be in a race.
  const open = async (/** @type {string} */ address) => {
    /** @type {{url: string, focus(): Promise<unknown>}[]} */
    const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
    return tabs.find(({ url }) => url === address)?.focus() ?? worker.clients.openWindow(address);
  };

  worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
    event.notification.close();
    event.waitUntil(open(event.notification.data.navigate));
  });
}
