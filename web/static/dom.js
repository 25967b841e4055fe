// Views are plain trees. Only what differs is touched, so focus, scrolling and typing outlive a redraw.

/** @type {(name: string, props?: Props | null, ...children: Child[]) => View} `name` is a tag with `.classes`. */
export function h(name, props, ...children) {
  const [tag, ...classes] = name.split(".");
  const { key = "", class: more, ...rest } = props ?? {};
  const className = [...classes, more].filter(Boolean).join(" ") || undefined;
  return { tag, key: `${name} ${key}`, props: { ...rest, class: className }, children: flat(children) };
}

/** @type {(child: Child) => View[]} Text only ever becomes a text node. */
function flat(child) {
  if (Array.isArray(child)) return child.flatMap(flat);
  if (typeof child === "object" && child) return [child];
  return child && child !== true ? [{ tag: "", key: "", props: { text: child }, children: [] }] : [];
}

/** @type {WeakMap<object, [string, Child]>} */
const remembered = new WeakMap();

/** @type {(source: object, facts: unknown, build: () => Child) => Child} Built again only when either differs. */
export function memo(source, facts, build) {
  const mark = JSON.stringify(facts);
  if (remembered.get(source)?.[0] !== mark) remembered.set(source, [mark, build()]);
  return remembered.get(source)?.[1];
}

/** @type {WeakMap<Node, View>} */
const drawn = new WeakMap();

/** @type {(node: HTMLElement, name: string, value: any) => void} */
function setProp(node, name, value) {
  if (name.startsWith("on") || name === "value") Reflect.set(node, name, value ?? null);
  else if (name.startsWith("--")) node.style.setProperty(name, value);
  else if (value === undefined || (value === false && !name.startsWith("aria-"))) node.removeAttribute(name);
  else if (name !== "mount") node.setAttribute(name, value);
}

/** @type {(node: Node, view: View) => void} */
function patch(node, view) {
  const old = drawn.get(node);
  if (old === view) return;
  drawn.set(node, view);
  if (node instanceof HTMLElement) {
    draw(node, view.children);
    for (const name in { ...old?.props, ...view.props }) {
      if (old?.props[name] !== view.props[name]) setProp(node, name, view.props[name]);
    }
    if (!old && view.props.mount) queueMicrotask(() => view.props.mount(node));
  } else if (old?.props.text !== view.props.text) node.nodeValue = view.props.text;
}

/** @type {(parent: HTMLElement, children: Child) => void} */
export function draw(parent, children) {
  const views = flat(children);
  const spare = [...parent.childNodes];
  const nodes = views.map(({ tag, key }) => {
    const at = spare.findIndex((node) => drawn.get(node)?.key === key);
    if (at >= 0) return spare.splice(at, 1)[0];
    return tag ? document.createElement(tag) : new Text();
  });
  for (const node of spare) node.remove();
  let next = parent.firstChild;
  nodes.forEach((node, at) => {
    patch(node, views[at]);
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  });
}
