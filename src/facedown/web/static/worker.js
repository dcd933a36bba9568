// The service worker: it shows alerts, and opens their tables. It caches nothing.

addEventListener("install", () => skipWaiting());

addEventListener("push", (event) => {
  const { title, body, url, table } = event.data.json();
  const here = new URL(`t/${table}`, registration.scope);
  // A host who plays on localhost has their seat there, whatever address the others use.
  const local = ["localhost", "127.0.0.1", "[::1]"].includes(here.hostname);
  event.waitUntil(
    registration.showNotification(title, {
      body,
      icon: "static/icon-192.png",
      tag: table,
      renotify: true,
      data: local ? here.href : url,
    }),
  );
});

addEventListener("notificationclick", (event) => {
  event.notification.close();
  // Some browsers do not give `data` back. The tag is the table's code.
  const { data, tag } = event.notification;
  event.waitUntil(openTable(data || new URL(tag ? `t/${tag}` : ".", registration.scope).href));
});

async function openTable(url) {
  const pages = await clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = pages.find((page) => page.url.split(/[?#]/)[0] === url);
  return open ? open.focus() : clients.openWindow(url);
}
