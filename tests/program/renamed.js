// Gives every id and class of a page another name. The page's own scripts, which are files, still see the old ones.
(() => {
  const SALT = 0;
  const [fresh, old] = [new Map(), new Map()];
  const rename = (name) => {
    if (old.has(name)) return name;
    const hash = [...name].reduce((sum, sign) => Math.imul(sum ^ sign.charCodeAt(0), 16777619) >>> 0, 2166136261 + SALT);
    fresh.set(name, `q${hash.toString(36)}`);
    old.set(fresh.get(name), name);
    return fresh.get(name);
  };
  const inList = (names) => String(names).replace(/\S+/g, rename);
  const inCss = (css) => css.replace(/href\^?=["']#([\w-]+)|\[[^\]#]*\]|([.#])([a-z_][\w-]*)/gi, (all, link, sign, name) => (link ? all.replace(link, rename(link)) : sign ? sign + rename(name) : all));
  const back = (names) => String(names).replace(/[^\s#]+/g, (name) => old.get(name) || name);
  const isPagesOwn = () => /\.js:\d/.test(new Error().stack);
  const { getAttribute, setAttribute, querySelectorAll } = Element.prototype;

  const wrap = (kind, names, change) => names.forEach((name) => {
    const own = kind.prototype[name];
    kind.prototype[name] = function (...given) {
      return own.apply(this, isPagesOwn() ? given.map((value) => (typeof value === "string" ? change(value) : value)) : given);
    };
  });
  for (const kind of [Document, Element, DocumentFragment]) wrap(kind, ["querySelector", "querySelectorAll"], inCss);
  wrap(Element, ["matches", "closest"], inCss);
  wrap(Document, ["getElementById"], rename);
  wrap(HTMLCollection, ["namedItem"], (name) => fresh.get(name) || name);
  wrap(DOMTokenList, ["add", "remove", "toggle", "contains", "replace"], rename);
  for (const [kind, name] of [[Element, "id"], [Element, "className"], [HTMLAnchorElement, "hash"]]) {
    const { get, set } = Object.getOwnPropertyDescriptor(kind.prototype, name);
    Object.defineProperty(kind.prototype, name, {
      get() { return isPagesOwn() ? back(get.call(this)) : get.call(this); },
      set(value) { set.call(this, isPagesOwn() ? inList(value) : value); },
    });
  }
  const inElement = (element) => {
    for (const name of ["id", "class", "for"].filter((own) => element.hasAttribute(own))) setAttribute.call(element, name, inList(getAttribute.call(element, name)));
    if (/^#./.test(getAttribute.call(element, "href"))) setAttribute.call(element, "href", inCss(getAttribute.call(element, "href")));
  };
  const inTree = (node) => node instanceof Element && [node, ...querySelectorAll.call(node, "*")].forEach(inElement);
  const { set: setHtml } = Object.getOwnPropertyDescriptor(Element.prototype, "innerHTML");
  Object.defineProperty(Element.prototype, "innerHTML", { set(html) { setHtml.call(this, html); inTree(this); } });
  const inRules = (rules) => Array.from(rules).forEach((rule) => {
    if (rule.selectorText) rule.selectorText = inCss(rule.selectorText);
    if (rule.cssRules) inRules(rule.cssRules);
  });
  const inSheets = () => Array.from(document.styleSheets).forEach((sheet) => inRules(sheet.cssRules));
  new MutationObserver((changes) => changes.forEach((change) => change.addedNodes.forEach(inTree))).observe(document, { subtree: true, childList: true });
  for (const kind of ["load", "DOMContentLoaded"]) document.addEventListener(kind, inSheets, true);
})();
