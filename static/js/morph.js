// Two htmx swap styles that change a region in place, so that focus, scroll and open menus stay.
// "morph" also keeps what has been typed or chosen. "morph-values" lets the server overwrite it.

const KEPT_BY_THE_PAGE = ["open", "aria-disabled", "data-fresh"];
const KEPT_FOR_THE_USER = ["checked", "selected"];

function isTyped(element) {
  return element.matches("input:not([type=hidden], [type=radio], [type=checkbox], [readonly])");
}

function corresponds(old, fresh) {
  if (old.nodeName !== fresh.nodeName) return false;
  if (old.nodeType !== Node.ELEMENT_NODE) return true;
  // An element that fetches its own content starts anew, so that an old reply lands nowhere.
  if (old.hasAttribute("data-fetch") || fresh.hasAttribute("data-fetch")) return false;
  // A button that has the focus, or a finger on it, must not turn into another action.
  const marks = old.id ? ["id", "name", "type"] : ["id", "name", "type", "hx-get", "hx-post"];
  return marks.every((name) => old.getAttribute(name) === fresh.getAttribute(name));
}

function morphAttributes(old, fresh) {
  const kept = [...KEPT_BY_THE_PAGE, ...KEPT_FOR_THE_USER, ...(isTyped(old) ? ["value"] : [])];
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !kept.includes(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !kept.includes(name)) old.setAttribute(name, value);
  }
}

function morphChildren(parent, freshParent, overwrite) {
  const unmatched = [...parent.childNodes];
  const pairs = [...freshParent.childNodes].map((fresh) => {
    const index = unmatched.findIndex((old) => corresponds(old, fresh));
    return [index < 0 ? null : unmatched.splice(index, 1)[0], fresh];
  });
  unmatched.forEach((old) => old.remove());
  // Moving an element would take its focus away, so text makes way for it instead.
  let next = parent.firstChild;
  for (const [old, fresh] of pairs) {
    while (old instanceof Element && next instanceof Text) {
      const text = next;
      next = text.nextSibling;
      text.remove();
    }
    if (old && old === next) next = old.nextSibling;
    else parent.insertBefore(old ?? fresh, next);
    if (old) morph(old, fresh, overwrite);
  }
}

function morph(old, fresh, overwrite) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  const [chosen, offered] = [old.value, fresh.value];
  morphAttributes(old, fresh);
  morphChildren(old, fresh, overwrite);
  if (old instanceof HTMLSelectElement) {
    old.value = overwrite ? offered : chosen;
    if (old.selectedIndex < 0) old.value = offered;
  } else if (overwrite && old instanceof HTMLInputElement) {
    old.checked = fresh.checked;
    if (old.value !== offered) old.value = offered;
  }
}

htmx.defineExtension("morph", {
  isInlineSwap: (style) => style.startsWith("morph"),
  handleSwap(style, target, fragment) {
    if (!style.startsWith("morph")) return false;
    morph(target, fragment.firstElementChild, style === "morph-values");
    htmx.process(target);
    return true;
  },
});
