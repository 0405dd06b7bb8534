// What Streamlit has no setting for. page_head.py runs this with `language`, `cookies` and `words`.
document.documentElement.lang = language;
for (const [name, value] of Object.entries(cookies))
  document.cookie = `${name}=${value}; max-age=34560000; path=/; samesite=lax`;
const isFirstRun = !window.streamlitWords;
window.streamlitWords = Object.entries(words).map(([pattern, ours]) => [new RegExp(`^${pattern}$`, "s"), ours]);

// Only where the words are Streamlit's own, so that a customer's are never changed.
const ITS_TEXTS = `[role=listbox][data-empty], [data-key=__creatable__], [data-testid=stMainMenuPopover],
  [data-testid=stConnectionStatus], [data-testid^=stTooltip][data-testid$=Content],
  [data-testid^=stDataFrameColumn][data-testid$=Menu] [role=menuitem], [data-testid=stFileUploaderDropzoneInstructions],
  [data-testid=stFileUploaderDropzone] button, [role=dialog]:not(:has([data-testid=stVerticalBlock]))`;
const LABELLED = "[aria-label]:not(svg *, [role=option], [role=row]), button[title]";
const LABELS = ["aria-label", "aria-valuetext", "title"];

// A text or an attribute. It remembers its English, for when the language changes.
function translateNode(node) {
  const isOurs = node.nodeValue === node.ours;
  if (isOurs && node.words === window.streamlitWords) return;
  const english = isOurs ? node.english : node.nodeValue;
  const ours = window.streamlitWords.reduce((text, word) => text.replace(...word), english);
  Object.assign(node, { english, ours, words: window.streamlitWords });
  if (node.nodeValue !== node.ours) node.nodeValue = node.ours;
}

function translate() {
  for (const part of document.querySelectorAll(ITS_TEXTS)) {
    const texts = document.createTreeWalker(part, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) translateNode(texts.currentNode);
  }
  for (const { attributes } of document.querySelectorAll(LABELLED))
    LABELS.map((name) => attributes[name]).filter(Boolean).forEach(translateNode);
}

translate();
if (isFirstRun) {
  const changes = { subtree: true, childList: true, characterData: true, attributeFilter: LABELS };
  new MutationObserver(translate).observe(document.body, changes);

  // Plotly selects what was last hovered over, which at a touch is the point before. Kept from
  // the touch, it gets the mouse's move and click that the browser makes of a tap.
  document.addEventListener("touchstart", (event) => {
    if (event.target.closest(".js-plotly-plot")) event.stopPropagation();
  }, { capture: true, passive: true });

  // The second half of a double click would hit whatever the first had put under the pointer.
  document.addEventListener("click", (event) => {
    if (event.detail > 1 && event.target.closest(".stButton, .stFormSubmitButton, .stButtonGroup"))
      event.stopPropagation();
  }, true);

  // On a phone, the sidebar would stay over the page that its link has opened.
  document.addEventListener("click", (event) => {
    if (event.target.closest(".st-key-menu-aside a") && matchMedia("(max-width: 768px)").matches)
      document.querySelector("[data-testid=stSidebarCollapseButton] button")?.click();
  });
}
