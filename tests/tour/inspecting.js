// Inspects one page after another in a frame. Starting axe-core takes longer than checking a page,
// so it is loaded once, as under Node. It then takes the window of whatever it is asked to check.
const module = { exports: {} };
new Function("module", "window", await (await fetch("/axe.js")).text()).call({}, module);
const axe = module.exports;

const frame = document.querySelector("iframe");
const NARROWEST = 320, TABLET = 768;
// A table's sheets open one at a time, and may cover the rest of the page.
const SHEETS = "details[name='sheet']";
// A theme changes nothing but colours, and these rules are the slowest.
const OF_COLOUR = ["color-contrast", "link-in-text-block"];
// The rest of axe's rules, best practices included, and the one of WCAG 2.2 that it leaves off.
const OTHER_RULES = {
  "target-size": { enabled: true },
  ...Object.fromEntries(OF_COLOUR.map((rule) => [rule, { enabled: false }])),
};
// Text that looks like some that has been checked has the same contrast.
const looksChecked = new Set();
const CLEAR = "rgba(0, 0, 0, 0),none,1";

function restyle(style) {
  Object.assign(frame.style, style);
  frame.getBoundingClientRect();
  for (const animation of frame.contentDocument.getAnimations()) animation.cancel();
}

// The layers that show through an element, or fade it.
function backdropOf(element) {
  if (!element) return [];
  const { backgroundColor, backgroundImage, opacity } = getComputedStyle(element);
  const layer = [backgroundColor, backgroundImage, opacity].join();
  return [...(layer === CLEAR ? [] : [layer]), ...backdropOf(element.parentElement)];
}

// An element's kind and lettering, the colour of the text around it, and its backdrop.
function lookOf(element) {
  const { color, fontSize, fontWeight, textDecorationLine } = getComputedStyle(element);
  const around = [element.parentElement.tagName, getComputedStyle(element.parentElement).color];
  const kind = [element.tagName, ...element.classList];
  return [kind, color, fontSize, fontWeight, textDecorationLine, around, backdropOf(element)];
}

function showsText(element) {
  const isText = (node) => node.nodeType === Node.TEXT_NODE && node.data.trim();
  const hasText = element.matches("input, select, textarea") || [...element.childNodes].some(isText);
  return hasText && element.checkVisibility({ visibilityProperty: true });
}

function newLooks(within, theme) {
  return [...within.querySelectorAll("body, body *")].filter(showsText).filter((element) => {
    const look = `${theme} ${lookOf(element)}`;
    return !looksChecked.has(look) && looksChecked.add(look);
  });
}

async function run(theme, context, options) {
  const quick = { resultTypes: ["violations"], preload: false };
  const { violations } = await axe.run(context, { ...options, ...quick });
  return violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${theme}: ${id} at ${node.target}: ${node.failureSummary}`));
}

async function violations(within) {
  const found = [];
  for (const theme of ["dark", "light"]) {
    restyle({ colorScheme: theme });
    const texts = newLooks(within, theme);
    // axe finds the window by this property.
    const context = Object.assign(texts, { ownerDocument: within.ownerDocument });
    if (texts.length) found.push(...await run(theme, context, { runOnly: OF_COLOUR }));
  }
  return [...found, ...await run("light", within, { rules: OTHER_RULES })];
}

function stickingOut(page) {
  const isOut = (element) => element.getBoundingClientRect().right > page.clientWidth;
  return [...page.querySelectorAll("body *")].find(isOut)?.cloneNode().outerHTML;
}

export async function faultsOf(path, width) {
  restyle({ width: `${width}px`, height: "800px" });
  await new Promise((loaded) => Object.assign(frame, { onload: loaded, src: path }));
  const page = frame.contentDocument.documentElement;
  for (const section of page.querySelectorAll(`details:not(${SHEETS})`)) section.open = true;
  const found = await violations(page);
  for (const sheet of page.querySelectorAll(SHEETS)) {
    sheet.open = true;
    found.push(...await violations(sheet));
  }
  for (const narrow of [NARROWEST, TABLET]) {
    restyle({ width: `${narrow}px` });
    const excess = page.scrollWidth - page.clientWidth;
    if (excess > 0) found.push(`${excess} px too wide at ${narrow}: ${stickingOut(page)}`);
  }
  return found;
}
