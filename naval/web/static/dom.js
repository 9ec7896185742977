// Finding elements, hearing their events, and changing them no more than is needed.

export const $ = (selector) => document.querySelector(selector);
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];

export const on = (type, selector, handle) =>
  document.addEventListener(type, (event) => {
    const target = event.target.closest?.(selector);
    if (target) handle(target, event);
  });

// What has not changed is left alone, and so keeps its focus and does not animate again.
// So is what the server marks with data-keep, as it does not have the new content yet.
export function patch(old, fresh) {
  if (old.isEqualNode(fresh) || fresh.hasAttribute("data-keep")) return;
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  if (!fresh.children.length) {
    if (old.textContent !== fresh.textContent || old.children.length) old.textContent = fresh.textContent;
    return;
  }
  const kind = (element) => `${element.tagName}#${element.id}`;
  const wanted = [...fresh.children];
  const kinds = new Set(wanted.map(kind));
  for (const child of [...old.children]) if (!kinds.has(kind(child))) child.remove();
  wanted.forEach((child, place) => {
    const there = old.children[place] ?? null;
    if (there && kind(there) === kind(child)) patch(there, child);
    else old.insertBefore(child, there);
  });
  while (old.children.length > wanted.length) old.lastElementChild.remove();
}
