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
// axe's own choice includes best practices, but leaves off this rule of WCAG 2.2.
const ALSO = { "target-size": { enabled: true } };
// Text that looks like some that has been checked has the same contrast.
const looksChecked = new Set();
const NEW_LOOK = "data-new-look";
axe.configure({ rules: [{ id: "color-contrast", selector: `[${NEW_LOOK}]` }] });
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

// Each run of axe maps out the whole page, so the light theme's colours share one with the rest.
async function violations(within, theme) {
  const texts = newLooks(within, theme);
  // axe finds the window by this property.
  const context = Object.assign(texts, { ownerDocument: within.ownerDocument });
  for (const text of texts) text.toggleAttribute(NEW_LOOK, true);
  let found = [];
  if (theme === "light") found = await run(theme, within, { rules: ALSO });
  else if (texts.length) found = await run(theme, context, { runOnly: OF_COLOUR });
  for (const text of texts) text.toggleAttribute(NEW_LOOK, false);
  return found;
}

// Most tables have the same sheets as some table before them.
const sheetsChecked = new Set();

function isNewSheet(sheet, width) {
  const kindOf = (each) => [each.tagName, each.type, each.role, ...each.classList, each.getAttributeNames()];
  const kinds = [...sheet.querySelectorAll("*")].map((each) => `${kindOf(each)} ${each.labels?.length}`);
  const makeUp = [width, sheet.id, ...new Set(kinds.sort())].join(" ");
  return !sheetsChecked.has(makeUp) && sheetsChecked.add(makeUp);
}

function stickingOut(page) {
  const isOut = (element) => element.getBoundingClientRect().right > page.clientWidth;
  return [...page.querySelectorAll("body *")].find(isOut)?.cloneNode().outerHTML;
}

export async function faultsOf(path, width) {
  Object.assign(frame.style, { width: `${width}px`, height: "800px", colorScheme: "dark" });
  frame.getBoundingClientRect();
  await new Promise((loaded) => Object.assign(frame, { onload: loaded, src: path }));
  const page = frame.contentDocument.documentElement;
  for (const section of page.querySelectorAll(`details:not(${SHEETS})`)) section.open = true;
  const found = [], sheets = [...page.querySelectorAll(SHEETS)];
  const openAtFirst = sheets.find((sheet) => sheet.open);
  const newSheets = sheets.filter((sheet) => isNewSheet(sheet, width));
  for (const theme of ["dark", "light"]) {
    for (const sheet of sheets) sheet.open = sheet === openAtFirst;
    restyle({ colorScheme: theme });
    found.push(...await violations(page, theme));
    for (const sheet of newSheets) {
      sheet.open = true;
      restyle({});
      found.push(...await violations(sheet, theme));
    }
  }
  // So that a page is measured in the same state, whichever of its sheets were new.
  for (const sheet of sheets) sheet.open = sheet === sheets.at(-1);
  for (const narrow of [NARROWEST, TABLET]) {
    restyle({ width: `${narrow}px` });
    const excess = page.scrollWidth - page.clientWidth;
    if (excess > 0) found.push(`${excess} px too wide at ${narrow}: ${stickingOut(page)}`);
  }
  return found;
}
