// Finds markup by name, and says so if a template has left it out.

/** @type {FindAll} */
export const findAll = (root, selector, type) =>
  [...root.querySelectorAll(selector)].filter(
    /** @returns {each is InstanceType<NonNullable<typeof type>>} */ (each) =>
      each instanceof (type ?? HTMLElement),
  );

/** @type {FindOptional} */
export const findOptional = (root, selector, type) => findAll(root, selector, type)[0];

/** @type {Find} */
export const find = (root, selector, type) => findOptional(root, selector, type) ?? lacks(selector);

/** @type {(element: HTMLOrSVGElement, name: string) => string} */
export const data = (element, name) => element.dataset[name] ?? lacks(`data ${name}`);

/** @type {(element: Element, attribute: string, base: string) => string} */
export const address = (element, attribute, base) =>
  new URL(element.getAttribute(attribute) ?? lacks(attribute), base).href;

/** @type {(event: Event, selector: string) => Element | null} */
export const hit = ({ target }, selector) =>
  target instanceof Element ? target.closest(selector) : null;

/** @type {(name: string) => never} */
function lacks(name) {
  throw new Error(`The page has no ${name}`);
}
